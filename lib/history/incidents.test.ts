import { describe, expect, test } from 'vitest';
import { hubReports } from '@/test/support/hub-and-spoke';
import { isoAt, scriptedHistory, viewerWith } from '@/test/support/history';
import { markedReport } from '@/test/support/marked-report';
import { rightsIn } from '@/test/support/scoped-report';
import { sqliteStores } from '@/test/support/stores';
import { incidentMarkdown } from '../api/incident-markdown';
import { makeScope } from '../report/scope/scope';

const HOUR = 3600;
const DAY_MS = 86_400_000;
const SOURCE = 'GitRepository/hush/hush-git';
const DEPLOYMENT = 'Deployment.apps/hush/hush-manager';
const CONTROLLERS = 'Kustomization/hush/hush-controllers';
const OTHER_TEAM = 'Kustomization/hush/hush-team';
const GATE = 'Kustomization/flux-system/configs';
const SHOP = 'Kustomization/shop/checkout';

/** The Deployment holds up its Kustomization and those that are named. */
function platform({ held = [], failing = held.length > 0, revision = 'hush-1', cause = {} } = {}) {
  const report = markedReport(
    [SOURCE, CONTROLLERS, OTHER_TEAM, GATE, SHOP]
      .map((id) => ({ id }))
      .concat(failing ? { id: DEPLOYMENT, ...cause } : []),
    [
      ...(failing ? [[CONTROLLERS, DEPLOYMENT, 'healthCheck']] : []),
      [CONTROLLERS, SOURCE, 'source', false],
      [OTHER_TEAM, CONTROLLERS, 'dependsOn', held.includes(OTHER_TEAM)],
      [GATE, CONTROLLERS, 'dependsOn', held.includes(GATE)],
      [SHOP, GATE, 'dependsOn', held.includes(SHOP)],
    ],
  );
  const revise = (node) => ({
    ...node,
    since: undefined,
    availableRevision: undefined,
    revision: node.id === CONTROLLERS ? revision : 'own',
  });
  return { ...report, nodes: report.nodes.map(revise) };
}

async function played(moments, end) {
  const cluster = scriptedHistory(await sqliteStores.open());
  for (const [second, report] of moments) cluster.show(second, report);
  cluster.passTo(end);
  return cluster;
}
const incidentsOf = async (cluster, viewer = undefined, range = DAY_MS) =>
  (await (await cluster.past(viewer)).incidents(range)).incidents;

const OUTAGE = [
  [0, platform()],
  [50, platform({ revision: 'hush-2' })],
  [100, platform({ revision: 'hush-2', held: [OTHER_TEAM] })],
  [200, platform({ revision: 'hush-2', held: [OTHER_TEAM, GATE, SHOP] })],
  [300, platform({ revision: 'hush-2', held: [OTHER_TEAM] })],
  [400, platform({ revision: 'hush-3' })],
];

describe('an incident', () => {
  test('has its start, its end, the revision before it and the most that it held up', async () => {
    expect(await incidentsOf(await played(OUTAGE, 500))).toMatchObject([
      {
        nodes: [DEPLOYMENT],
        start: isoAt(100),
        end: isoAt(400),
        mostHeld: 4,
        worstAt: isoAt(200),
        revision: 'hush-2',
        revisionAt: isoAt(50),
      },
    ]);
  });

  test('counts what was held up at once, not all that ever was', async () => {
    const cluster = await played(
      [
        [0, platform()],
        [10, platform({ held: [OTHER_TEAM] })],
        [20, platform({ held: [GATE] })],
      ],
      30,
    );
    expect(await incidentsOf(cluster)).toMatchObject([{ mostHeld: 2, end: undefined }]);
  });

  test('stays one across segments, and is followed back past the start of the period', async () => {
    const standing = platform({ revision: 'hush-9', held: [GATE] });
    const cluster = await played(
      [...OUTAGE.slice(0, 4), [7 * HOUR, standing], [14 * HOUR, standing], [21 * HOUR, standing]],
      23 * HOUR,
    );
    await cluster.past();
    await cluster.history.maintain();
    expect(await incidentsOf(cluster, undefined, 3_600_000)).toMatchObject([
      { start: isoAt(100), end: undefined, mostHeld: 4, revision: 'hush-2' },
    ]);
  });

  test('that was over after a gap has no known end', async () => {
    const cluster = await played(OUTAGE.slice(0, 3), 150);
    cluster.goStale(150);
    cluster.show(900, platform());
    expect(await incidentsOf(cluster)).toMatchObject([{ end: isoAt(150), endUnseen: true }]);
  });

  test('in a remote cluster that stops answering has no known end', async () => {
    const { spokeRead, spokeSilent } = hubReports('deep-chain');
    const outage = [
      [0, platform()],
      [10, spokeRead],
      [100, spokeSilent],
    ];
    const inSpoke = async (moments) =>
      (await incidentsOf(await played(moments, 200))).find(({ nodes }) => nodes[0].endsWith('@edge'));
    expect(await inSpoke(outage)).toMatchObject({ end: isoAt(100), endUnseen: true });
    expect(await inSpoke(outage.with(2, [100, platform()]))).toMatchObject({ end: isoAt(100), endUnseen: undefined });
  });

  test('on a kind that can no longer be read has no known end, for a tenant too', async () => {
    const blind = { ...platform(), blindSpots: [{ kind: 'Deployment', namespace: '', rbacRule: '' }] };
    const cluster = await played([...OUTAGE.slice(0, 4), [300, blind]], 400);
    for (const viewer of [undefined, viewerWith(rightsIn(['shop']))])
      expect(await incidentsOf(cluster, viewer)).toMatchObject([{ end: isoAt(300), endUnseen: true }]);
  });

  test('is not cut in two by a flicker', async () => {
    const [well, failing] = [platform(), platform({ failing: true })];
    const cluster = await played(
      [
        [0, well],
        [10, failing],
        [20, well],
        [21, failing],
        [30, well],
        [90, failing],
      ],
      99,
    );
    expect(await incidentsOf(cluster)).toMatchObject([{ start: isoAt(90) }, { start: isoAt(10), end: isoAt(30) }]);
  });

  test('is not made of a short wait that clears by itself, but is of a long one', async () => {
    const rolling = platform({ held: [GATE], cause: { state: 'progressing', outlook: 'self-heals' } });
    const cluster = await played(
      [
        [0, platform()],
        [10, rolling],
        [40, platform()],
        [100, rolling],
        [1100, platform()],
      ],
      1200,
    );
    expect(await incidentsOf(cluster)).toMatchObject([{ start: isoAt(100), outlook: 'self-heals' }]);
  });

  test('starts when it failed, and not when the wait began', async () => {
    const rolling = platform({ held: [GATE], cause: { state: 'progressing', outlook: 'self-heals' } });
    const moments = [
      [0, platform()],
      [10, rolling],
      [130, platform({ held: [GATE] })],
    ];
    expect(await incidentsOf(await played(moments, 200))).toMatchObject([{ start: isoAt(130), firstSeen: isoAt(10) }]);
  });

  test('tells of a second error with its commit, and is told by it while it stands', async () => {
    const failingWith = (summary, firstBad) => {
      const report = platform({ held: [GATE], revision: firstBad });
      const commit = { lastGood: 'hush-1', firstBad, applier: CONTROLLERS };
      const reword = (cause) => ({ ...cause, summary, commit, parts: { ...cause.parts, summary: [summary] } });
      return { ...report, causes: report.causes.map(reword) };
    };
    const moments = [
      [0, platform()],
      [10, failingWith('No image.', 'hush-2')],
      [60, failingWith('It crashes.', 'hush-3')],
    ];
    expect(await incidentsOf(await played(moments, 200))).toMatchObject([
      {
        summary: 'It crashes.',
        errors: [
          { at: isoAt(10), summary: 'No image.', commit: { firstBad: 'hush-2' } },
          { at: isoAt(60), summary: 'It crashes.', commit: { firstBad: 'hush-3' } },
        ],
      },
    ]);
  });

  test('ends when it fails and heals twice, just after a gap in which it healed', async () => {
    const [well, failing] = [platform(), platform({ failing: true })];
    const cluster = await played(
      [
        [0, well],
        [10, failing],
      ],
      20,
    );
    cluster.goStale(20);
    [well, failing, well, failing, well].forEach((report, index) => cluster.show(21 + index, report));
    cluster.passTo(90);
    expect(await incidentsOf(cluster)).toMatchObject([{ end: isoAt(25) }, { end: isoAt(20), endUnseen: true }]);
  });

  test('that began during a gap is exported as begun at or before it was first seen', async () => {
    const cluster = await played([[0, platform()]], 20);
    cluster.goStale(20);
    cluster.show(600, platform({ failing: true }));
    const markdown = incidentMarkdown('prod', await (await cluster.past()).incidents(DAY_MS));
    expect(markdown).toContain('| at or before 2026-03-01 12:10:00 UTC | ongoing |');
  });
});

test('the timeline counts each state in its time, and marks what happened', async () => {
  const { buckets, marks } = await (await (await played(OUTAGE, 900)).past()).timeline(DAY_MS);
  const during = (second) => buckets[(second / 900) * buckets.length];
  expect([90, 150, 250, 400].map(during).map(({ failed, blocked }) => [failed, blocked])).toEqual([
    [0, 0],
    [1, 2],
    [1, 4],
    [0, 0],
  ]);
  expect(marks.map(({ at, event }) => [at, event])).toEqual([
    [isoAt(50), 'rollout'],
    [isoAt(100), 'began'],
    [isoAt(400), 'rollout'],
    [isoAt(400), 'cleared'],
  ]);
});

test('a node that fails three times in an hour is flapping, until that hour has passed', async () => {
  const flaps = [0, 1, 2, 3, 4, 5, 6].map((turn) => [turn * 100, platform({ failing: turn % 2 === 1 })]);
  const past = await (await played(flaps, 2 * HOUR)).past();
  const flappingAt = async (second) => (await past.flapping(Date.parse(isoAt(second)))).nodes;
  expect(await flappingAt(450)).toEqual({});
  expect(await flappingAt(700)).toEqual({ [DEPLOYMENT]: 3 });
  expect(await flappingAt(HOUR + 200)).toEqual({});
});

describe('a tenant', () => {
  const tenant = viewerWith(rightsIn(['shop']));

  test('learns when their own chain was held up, and nothing of the rest', async () => {
    const cluster = await played(OUTAGE, 900);
    expect(await incidentsOf(cluster, tenant)).toMatchObject([
      {
        nodes: [GATE],
        restricted: true,
        outlook: 'needs-action',
        start: isoAt(200),
        end: isoAt(300),
        mostHeld: 1,
        revision: undefined,
      },
    ]);
    const { buckets } = await (await cluster.past(tenant)).timeline(DAY_MS);
    expect([buckets[30], buckets[50]]).toEqual([
      { failed: 0, blocked: 0, progressing: 0 },
      { failed: 0, blocked: 2, progressing: 0 },
    ]);
  });

  test('sees the rollouts of their own objects', async () => {
    const at = (revision) => {
      const report = platform();
      return { ...report, nodes: report.nodes.map((node) => (node.id === SHOP ? { ...node, ...revision } : node)) };
    };
    const moments = [
      [0, at({})],
      [10, at({ state: 'progressing', availableRevision: 'next' })],
      [40, at({ revision: 'next' })],
    ];
    const past = await (await played(moments, 90)).past(tenant);
    expect(await past.rollouts(DAY_MS)).toMatchObject([{ revision: 'next', start: isoAt(10), end: isoAt(40) }]);
  });

  test('finds nothing of a forbidden namespace in any answer, though an operator has just been served', async () => {
    const flaps = [1, 2, 3, 4, 5, 6].map((turn) => [
      400 + turn * 10,
      platform({ held: turn % 2 ? [GATE, SHOP] : [], revision: 'hush-3' }),
    ]);
    const cluster = await played([...OUTAGE, ...flaps], 900);
    const answersFor = async (viewer) => {
      const past = await cluster.past(viewer);
      const waterfall = past.waterfall('hush-2', Date.parse(isoAt(50))).catch((error) => error.message);
      const all = [
        past.timeline(DAY_MS),
        past.incidents(DAY_MS),
        past.rollouts(DAY_MS),
        past.flapping(),
        waterfall,
        cluster.reportAt(250, viewer),
      ];
      return (await Promise.all(all)).map((answer) => JSON.stringify(answer).includes('hush'));
    };
    expect(await answersFor({})).toEqual(Array(6).fill(true));
    expect(await answersFor(tenant)).toEqual(Array(6).fill(false));
  });

  test('loses the past with their rights', async () => {
    const cluster = await played(OUTAGE, 900);
    expect(await incidentsOf(cluster, tenant)).toHaveLength(1);
    expect(await incidentsOf(cluster, viewerWith(rightsIn(['elsewhere'])))).toEqual([]);
    const refused = { ...tenant, scope: makeScope({ rights: {}, refusal: { status: 403, message: 'No rights.' } }) };
    await expect(cluster.past(refused)).rejects.toMatchObject({ status: 403, message: 'No rights.' });
  });
});

test('the Markdown export has a row for each incident, the gaps, and no markup from the cluster', async () => {
  const cluster = await played(OUTAGE, 500);
  cluster.goStale(500);
  cluster.passTo(560);
  const answer = await (await cluster.past()).incidents(DAY_MS);
  const markdown = incidentMarkdown('prod', {
    ...answer,
    incidents: [{ ...answer.incidents[0], errors: [{ at: isoAt(100), summary: '<img src=x>\n# [a](b) |' }] }],
  });
  expect(markdown).toContain(
    `| \`${DEPLOYMENT}\` | needs action | 2026-03-01 12:01:40 UTC | 2026-03-01 12:06:40 UTC | 5m | 4 | \`hush-2\` | none found |`,
  );
  expect(markdown).toContain('\\<img src=x\\> # \\[a\\](b) \\|');
  expect(markdown).toContain('- 2026-03-01 12:08:20 UTC to 2026-03-01 12:09:20 UTC');
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { trim } from '@/lib/flux/trim';
import { attentionOf } from '@/lib/report/attention';
import { DEPLOYMENT, KS, live, source } from '@/test/support/objects';
import { apps, simulatedPlatform } from '@/test/support/simulated-flux/platform';

const CHART = trim(source('OCIRepository', 'chart'));
const RUNS = 16;

/** Analyses every write: as the server does, with its memory, and as a dump of that moment would be. */
function watch(cluster) {
  let previous;
  return (seconds, action = () => {}) => {
    const moments = [];
    cluster.onChange = () => {
      const input = { objects: [CHART, ...cluster.seen()], now: cluster.now() };
      previous = live([], { ...input, previous });
      moments.push({ live: previous.report, dump: live([], input).report, objects: input.objects });
    };
    action();
    cluster.run(seconds);
    return moments;
  };
}

const alarmsIn = ({ causes }) => causes.filter(({ outlook }) => outlook !== 'self-heals').map(({ nodes }) => nodes[0]);
const alarmsOver = (moments) => [...new Set(moments.flatMap(({ live, dump }) => [live, dump].flatMap(alarmsIn)))];
const allReady = ({ live }) => live.nodes.every(({ state }) => state === 'ready') && !live.causes.length;

it('a bootstrap and a new revision never need a person, and raise no error', () => {
  const property = fc.property(apps, (chosen) => {
    const cluster = simulatedPlatform(chosen);
    const run = watch(cluster);
    for (const moments of [run(600), run(600, () => cluster.commit())]) {
      expect(alarmsOver(moments)).toEqual([]);
      expect(moments.flatMap(({ live, dump }) => [live, dump].flatMap(attentionOf))).toEqual([]);
      expect(moments.flatMap(({ live }) => live.findings.filter(({ severity }) => severity === 'error'))).toEqual([]);
      expect(moments.some(({ live }) => live.nodes.some(({ state }) => state === 'progressing'))).toBe(true);
      expect(moments.slice(moments.length / 2).some(allReady)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: RUNS, endOnFailure: true });
});

const suspend = (cluster, n, suspended) =>
  cluster.apply({ ...cluster.get(KS(`app${n}`)), spec: { suspend: suspended } });

it.each(['badImage', 'badBuild', 'suspension'])('a %s is the only alarm, and stands until it is mended', (fault) => {
  let incidents = 0;
  const property = fc.property(apps, fc.nat(), (chosen, pick) => {
    const n = pick % (chosen.length - 1);
    const culprit = (fault === 'badImage' ? DEPLOYMENT : KS)(`app${n}`);
    const cluster = simulatedPlatform(
      // A suspension holds up only those that depend on it.
      fault === 'suspension' ? chosen.with(n + 1, { ...chosen[n + 1], nested: false, dependsOn: [n] }) : chosen,
    );
    cluster.run(500);
    const run = watch(cluster);
    const incident = run(900, () => {
      if (fault === 'suspension') suspend(cluster, n, true);
      cluster.commit({ [fault]: n });
    });
    const recovery = run(1200, () => {
      if (fault === 'suspension') suspend(cluster, n, false);
      cluster.commit();
    });

    expect(alarmsOver([...incident, ...recovery]).filter((id) => id !== culprit)).toEqual([]);
    const stands = incident.map(({ live }) => alarmsIn(live).includes(culprit));
    if (stands.includes(true)) incidents++;
    expect(stands.join()).not.toContain('true,false');
    expect(incident.at(-1).live.nodes.find(({ id }) => id === culprit).state).not.toBe('ready');
    expect(recovery.slice(recovery.length / 2).some(allReady)).toBe(true);
  });
  fc.assert(property, { seed: 2, numRuns: RUNS, endOnFailure: true });
  expect(incidents).toBeGreaterThan(2);
});

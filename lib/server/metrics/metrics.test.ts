import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { markedReport } from '@/test/support/marked-report';
import { reportNode, reportOf } from '@/test/support/reports';
import { scriptedSession } from '@/test/support/scripted-session';
import { createMetrics } from './metrics';
import { MAX_CAUSE_SERIES } from './series';

const CAUSE = 'Deployment.apps/certs/webhook';
const ks = (name) => `Kustomization/flux-system/${name}`;
const incident = markedReport(
  [CAUSE, ks('infra'), ks('apps')].map((id) => ({ id })),
  [
    [ks('infra'), CAUSE, 'healthCheck'],
    [ks('apps'), ks('infra')],
  ],
);

function metricsOf(sessions, more = {}) {
  const metrics = createMetrics({
    sessions,
    settings: { metricsPort: 0 },
    signIn: true,
    host: '127.0.0.1',
    linkBase: 'https://holdup.example/sub',
    ...more,
  });
  onTestFinished(() => metrics.close());
  return metrics;
}

async function scraperOf(...sessions) {
  const url = `http://127.0.0.1:${await metricsOf(sessions, { isHistoryWritable: () => true }).listen()}`;
  const series = async (name) =>
    (await (await fetch(`${url}/metrics`)).text()).split('\n').filter((line) => line.startsWith(`holdup_${name}{`));
  return { url, series };
}

test('a cause has one series, with its outlook, the number held up and a link, until it clears', async () => {
  const session = scriptedSession({ name: 'arn:eks/prod' });
  const { series } = await scraperOf(session);
  session.show(0, incident);
  expect(await series('cause_blocked')).toEqual([
    `holdup_cause_blocked{cluster="arn:eks/prod",cause="${CAUSE}",kind="Deployment",cause_namespace="certs",name="webhook",outlook="needs-action",url="https://holdup.example/sub/clusters/arn%3Aeks%2Fprod?node=Deployment.apps%2Fcerts%2Fwebhook"} 2`,
  ]);
  expect(await series('nodes')).toContain('holdup_nodes{cluster="arn:eks/prod",state="blocked"} 2');
  session.show(1, markedReport([{ id: ks('apps') }], []));
  expect(await series('cause_blocked')).toEqual([]);
});

test('the number of series is bounded, and what is left out is counted', async () => {
  const session = scriptedSession();
  session.show(
    0,
    markedReport(
      Array.from({ length: 130 }, (_, index) => ({ id: ks(`n${index}`), state: 'failed' })),
      [],
    ),
  );
  const { series } = await scraperOf(session);
  expect(await series('cause_blocked')).toHaveLength(MAX_CAUSE_SERIES);
  expect(await series('causes_omitted')).toEqual(['holdup_causes_omitted{cluster="prod"} 30']);
  expect(await series('causes')).toContain('holdup_causes{cluster="prod",outlook="needs-action"} 130');
});

test('a cluster that is unread or stale shows as down, and an unread one counts nothing', async () => {
  const [unread, stale, live] = ['unread', 'stale', 'live'].map((name) => scriptedSession({ name }));
  for (const session of [stale, live]) session.show(0, incident);
  stale.goStale(0);
  const { series } = await scraperOf(unread, stale, live);
  expect((await series('watch_up')).map((line) => line.at(-1))).toEqual(['0', '0', '1']);
  expect((await series('causes')).join()).not.toContain('unread');
});

test('with sign-in on they leave the main port, and their own serves nothing else', async () => {
  const onMainPort = (signIn, metricsPort = undefined) =>
    metricsOf([], { signIn, settings: { metricsPort } }).onMainPort;
  expect([onMainPort(false), onMainPort(true), onMainPort(false, 0)]).toEqual([true, false, false]);
  expect((await fetch(`${(await scraperOf()).url}/api/v1/clusters`)).status).toBe(404);
});

test('a port that is taken is named', async () => {
  const metricsPort = await metricsOf([]).listen();
  await expect(metricsOf([], { settings: { metricsPort } }).listen()).rejects.toThrow(`port ${metricsPort}`);
});

test('the alert rules use only series and labels that are served', async () => {
  const session = scriptedSession();
  session.show(0, incident);
  const { series } = await scraperOf(session);
  const rules = readFileSync(new URL('../../../deploy/prometheus/rules.yaml', import.meta.url), 'utf8');
  const names = [...rules.matchAll(/holdup_(\w+)/g)].map(([, name]) => name);
  expect(names).toContain('cause_blocked');
  for (const name of names) expect(await series(name), name).not.toEqual([]);
  const [cause] = await series('cause_blocked');
  for (const [, label] of rules.matchAll(/\$labels\.(\w+)/g)) expect(cause).toMatch(new RegExp(`[{,]${label}="`));
});

test('what needs attention and holds nothing up has a series too', async () => {
  const session = scriptedSession({ name: 'prod' });
  session.show(0, reportOf([reportNode(CAUSE, { state: 'failed' }), reportNode('apps', { state: 'suspended' })]));
  const { series } = await scraperOf(session);
  expect((await series('object_attention')).map((line) => /name="(.*?)",reason="(.*?)"/.exec(line).slice(1))).toEqual([
    ['webhook', 'failed'],
    ['apps', 'suspended'],
  ]);
  expect(await series('attention')).toContain('holdup_attention{cluster="prod",reason="failed"} 1');
  expect(await series('attention')).toContain('holdup_attention{cluster="prod",reason="stuck"} 0');
});

test('a cause that cannot be judged yet is counted apart', async () => {
  const session = scriptedSession({ name: 'prod' });
  const { series } = await scraperOf(session);
  session.show(0, incident);
  expect(await series('causes_unconfirmed')).toEqual(['holdup_causes_unconfirmed{cluster="prod"} 0']);
  session.show(1, { ...incident, causes: [{ ...incident.causes[0], outlook: 'self-heals', unconfirmed: true }] });
  expect(await series('causes_unconfirmed')).toEqual(['holdup_causes_unconfirmed{cluster="prod"} 1']);
});

import { expect, test } from 'vitest';
import { scriptedHistory } from '@/test/support/history';
import { sqliteStores } from '@/test/support/stores';
import { graphOf, wiredId } from '@/test/support/wired-graph';

const WIRING = graphOf(['apps dependsOn infra', 'hr/web appliedBy apps', 'cm/unseen appliedBy apps']);
const WORKING = { state: 'progressing', activity: 'working' };
const OFFERED = { revision: 'one', availableRevision: 'two' };
const DONE = { revision: 'two' };

function moment(changes) {
  const changed = new Map(Object.entries(changes).map(([short, change]) => [wiredId(short), change]));
  const nodes = WIRING.nodes.map((node) => ({ ...node, state: 'ready', revision: 'one', ...changed.get(node.id) }));
  const edges = WIRING.edges.map((edge) => ({ ...edge, blocking: changed.get(edge.from)?.activity === 'gated' }));
  return { ...WIRING, nodes, edges };
}

test('a revision runs on through work that nothing waits for, but not through what then stays broken', async () => {
  const cluster = scriptedHistory(await sqliteStores.open());
  const applied = { infra: DONE, apps: DONE, 'cm/unseen': { state: 'unknown' } };
  cluster.show(0, moment({}));
  cluster.show(
    100,
    moment({ infra: { ...OFFERED, ...WORKING }, apps: { ...OFFERED, state: 'blocked', activity: 'gated' } }),
  );
  cluster.show(102, moment({ infra: DONE, apps: { ...OFFERED, state: 'progressing', activity: 'awaiting-retry' } }));
  cluster.show(120, moment({ infra: DONE, apps: { ...OFFERED, ...WORKING } }));
  cluster.show(122, moment({ ...applied, 'hr/web': WORKING }));
  cluster.show(160, moment({ ...applied, 'hr/web': { state: 'failed' } }));
  cluster.passTo(5000);

  const past = await cluster.past();
  const [{ revision, start }] = await past.rollouts(86_400_000);
  const { sentence, saving, bars } = await past.waterfall(revision, Date.parse(start));
  expect(sentence).toBe('18s of 1m went to the 20 s dependency retry, along the path from infra to web.');
  expect(saving.savedMs).toBe(15_500);
  expect(bars.map(({ id, spans }) => [id, ...spans.map(({ phase }) => phase)])).toEqual([
    [wiredId('infra'), 'working'],
    [wiredId('apps'), 'waiting', 'retry', 'working'],
    [wiredId('hr/web'), 'working'],
  ]);
});

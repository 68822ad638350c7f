import { describe, expect, it } from 'vitest';
import { fleetHeadline } from './fleet-headline';
import { fleetRow, rankCauses, rankClusters } from './fleet-rows';

const cause = (name, outlook, held) => ({
  nodes: [name],
  outlook,
  blocks: Array.from({ length: held }, (_, index) => `${name}${index}`),
  atRisk: [],
});
const attention = { first: [], total: 0 };
const row = (cluster, causes, state = 'live') =>
  fleetRow({
    cluster,
    connection: { state },
    overview: causes && { causes, states: { ready: 2 }, attention, blindSpots: [] },
  });

describe('the fleet', () => {
  const rows = [
    row('calm', []),
    row('eu', [cause('small', 'needs-action', 1), cause('rollout', 'self-heals', 90)]),
    row('us', [cause('loop', 'deadlock', 5)]),
    row('dead', undefined, 'failed'),
  ];

  it('ranks causes that need a person first, then by what they hold up', () => {
    expect(rankCauses(rows).map((each) => `${each.row.cluster} ${each.cause.nodes}`)).toEqual([
      'us loop',
      'eu small',
      'eu rollout',
    ]);
  });

  it('lists a dead cluster first, and a calm one last', () => {
    expect(rankClusters(rows).map((each) => each.cluster)).toEqual(['dead', 'eu', 'us', 'calm']);
  });

  it('gives a checkout’s findings, and no verdict on its health', () => {
    const declared = (cluster, findings) => ({ ...row(cluster, []), origin: 'repository', digest: { findings } });
    expect(fleetHeadline([declared('a', 2), declared('b', 1)])).toEqual({
      title: '2 clusters in this checkout',
      detail: expect.stringContaining('3 findings'),
    });
  });

  it('calls the fleet ready only when every cluster is seen to be', () => {
    expect(fleetHeadline([row('a', []), row('b', [])]).title).toBe('All 2 clusters are ready');
    expect(fleetHeadline([row('a', []), row('b', [], 'stale')]).title).toBe('1 of 2 clusters cannot be read now');
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { graphOf } from '@/test/support/wired-graph';
import { reachable } from '../../base/traverse';
import { orderOf } from './order';

const nameOf = (id) => id.split('/').at(-1);
const wavesOf = (...edges) => orderOf(graphOf(edges)).waves.map((wave) => wave.map(nameOf));
const cyclesOf = (edges, states = {}) => orderOf(graphOf(edges, states)).cycles.map((members) => members.map(nameOf));

describe('waves', () => {
  test('follow every type of edge', () => {
    const edges = [
      'a source git/repo',
      'hr/b appliedBy a',
      'c needs hr/b',
      'cm/d appliedBy c',
      'e input cm/d',
      'f dependsOn e',
    ];
    expect(wavesOf(...edges)).toEqual([['repo'], ['a'], ['b'], ['c'], ['d'], ['e'], ['f']]);
  });

  test('put a dependent after all that its dependency waits for, and no more', () => {
    const children = [
      'hr/one appliedBy infra',
      'hr/two appliedBy infra',
      'hr/two dependsOn hr/one',
      'apps dependsOn infra',
    ];
    expect(wavesOf(...children)).toEqual([['infra'], ['one', 'apps'], ['two']]);
    expect(wavesOf(...children, 'infra healthCheck hr/two')).toEqual([['infra'], ['one'], ['two'], ['apps']]);
  });

  test('put a workload after the release that waits for it, and a checker after what others apply', () => {
    expect(wavesOf('hr/web healthCheck deploy/pods', 'gate healthCheck hr/web')).toEqual([['web'], ['pods'], ['gate']]);
  });

  test('put a generated chart no earlier than the applier of its release', () => {
    expect(wavesOf('b dependsOn a', 'hr/web appliedBy b', 'hr/web source hc/chart')).toEqual([
      ['a'],
      ['chart', 'b'],
      ['web'],
    ]);
  });

  test('take no notice of a weak edge', () => {
    expect(wavesOf('a input cm/optional weak')).toEqual([['optional', 'a']]);
  });
});

describe('is no cycle', () => {
  test.each([
    [
      'a root that applies itself and its source',
      ['root appliedBy root', 'git/repo appliedBy root', 'root source git/repo', 'root healthCheck git/repo'],
    ],
    [
      'a root whose variables come from below it',
      ['root input cm/vars', 'cm/vars appliedBy settings', 'settings appliedBy root'],
    ],
    [
      'an operator that its own root applies',
      ['root appliedBy fi/flux', 'fi/flux appliedBy hr/instance', 'hr/instance appliedBy root'],
    ],
    [
      'a parent that waits for a child that needs its CRD',
      ['child appliedBy root', 'root healthCheck child', 'child needs root'],
    ],
    [
      'a release behind its own webhook',
      ['hr/web healthCheck deploy/hook', 'deploy/hook appliedBy hr/web', 'hr/web needs deploy/hook'],
    ],
  ])('%s', (_, edges) => expect(cyclesOf(edges)).toEqual([]));
});

describe('is a cycle', () => {
  test.each([
    ['a node that depends on itself', ['a dependsOn a'], ['a']],
    [
      'a parent that waits for a child that depends on it',
      ['b appliedBy a', 'a healthCheck b', 'b dependsOn a'],
      ['a', 'b'],
    ],
    ['a parent that depends on its child', ['b appliedBy a', 'a dependsOn b'], ['a', 'b']],
  ])('%s', (_, edges, members) => expect(cyclesOf(edges)).toEqual([members]));

  test('an absent input that only its consumer would apply', () => {
    expect(cyclesOf(['a input cm/vars', 'cm/vars appliedBy a'], { 'cm/vars': 'missing' })).toEqual([['vars', 'a']]);
  });

  test('whose members share a wave, between what they need and what needs them', () => {
    expect(wavesOf('b dependsOn a', 'b dependsOn c', 'c dependsOn b', 'd dependsOn c')).toEqual([
      ['a'],
      ['b', 'c'],
      ['d'],
    ]);
  });
});

test('the longest chain names each edge', () => {
  const { longestChain } = orderOf(
    graphOf(['b dependsOn a', 'hr/c appliedBy b', 'b healthCheck hr/c', 'd dependsOn b', 'd dependsOn a']),
  );
  expect(longestChain.map(({ id, via, inside = [] }) => [via?.type, ...[id, ...inside].map(nameOf)])).toEqual([
    [undefined, 'a'],
    ['dependsOn', 'b', 'c'],
    ['dependsOn', 'd'],
  ]);
});

describe('a dependsOn entry', () => {
  const redundant = (...edges) => orderOf(graphOf(edges)).redundant.map((each) => Object.values(each).map(nameOf));

  test('is redundant when another leads to its target', () => {
    expect(redundant('b dependsOn a', 'c dependsOn b', 'd dependsOn c', 'd dependsOn a')).toEqual([['d', 'a', 'c']]);
  });

  test('is not when it alone checks the revision', () => {
    expect(redundant('b dependsOn a', 'c dependsOn b checksRevision', 'c dependsOn a checksRevision')).toEqual([]);
  });
});

test('on random graphs, waves, hubs and redundant entries agree with a plain search', () => {
  const pairs = fc.array(
    fc.tuple(fc.nat(11), fc.nat(11)).filter(([a, b]) => a !== b),
    { minLength: 1, maxLength: 30 },
  );
  const property = fc.property(pairs, (chosen) => {
    const graph = graphOf([...new Set(chosen.map((pair) => `n${Math.max(...pair)} dependsOn n${Math.min(...pair)}`))]);
    const { waves, hubs, redundant, longestChain } = orderOf(graph);
    const waveOf = (id) => waves.findIndex((wave) => wave.includes(id));
    const ends = (edges, near, far) => (id) => edges.filter((edge) => edge[near] === id).map((edge) => edge[far]);
    for (const { id } of graph.nodes)
      expect(waveOf(id)).toBe(Math.max(-1, ...ends(graph.edges, 'from', 'to')(id).map(waveOf)) + 1);
    expect(longestChain).toHaveLength(waves.length);
    for (const { id, dependents } of hubs)
      expect(dependents).toBe(reachable([id], ends(graph.edges, 'to', 'from')).size - 1);
    const implied = graph.edges.filter((edge) =>
      reachable(
        [edge.from],
        ends(
          graph.edges.filter((other) => other !== edge),
          'from',
          'to',
        ),
      ).has(edge.to),
    );
    expect(new Set(redundant.map(({ from, to }) => from + to))).toEqual(
      new Set(implied.map(({ from, to }) => from + to)),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('on any tangle of edges, every node is in exactly one wave', () => {
  const node = fc.constantFrom('a', 'b', 'c', 'hr/d', 'git/e', 'deploy/f');
  const type = fc.constantFrom('dependsOn', 'source', 'healthCheck', 'input', 'appliedBy', 'needs');
  const property = fc.property(fc.array(fc.tuple(node, type, node), { maxLength: 14 }), (edges) => {
    const graph = graphOf(edges.map((edge) => edge.join(' ')));
    expect(orderOf(graph).waves.flat().sort()).toEqual(graph.nodes.map(({ id }) => id));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('a chain 10,000 deep and a cycle of 1,000 overflow nothing', () => {
  const chain = Array.from({ length: 9999 }, (_, index) => [
    `n${index + 1} dependsOn n${index}`,
    `n${index + 1} dependsOn base`,
  ]).flat();
  const deep = orderOf(graphOf([...chain, 'n0 dependsOn base']));
  expect([deep.waves.length, deep.longestChain.length, deep.redundant.length, deep.hubs[0].dependents]).toEqual([
    10_001, 10_001, 9999, 10_000,
  ]);
  const ring = Array.from({ length: 1000 }, (_, index) => `n${index} dependsOn n${(index + 1) % 1000}`);
  expect(cyclesOf(ring)[0]).toHaveLength(1000);
});

import { describe, expect, it } from 'vitest';
import { caseReport } from '@/test/support/cases';
import { reportNode, reportOf } from '@/test/support/reports';
import { chainsOf, longestChain, wiringOf } from './chains';
import { reach } from './reach';

const names = (chain) => chain.map((step) => step.node.name);
const edge = (from, to, type = 'dependsOn', blocking = true) => ({ from: `K/${from}`, to: `K/${to}`, type, blocking });

describe('chains', () => {
  it('runs from a waiting node down to its cause', () => {
    const report = caseReport('deep-chain');
    const chains = chainsOf(report, 'Kustomization/flux-system/apps');
    expect(chains.map(names)).toEqual([['apps', 'configs', 'controllers', 'cert-manager', 'cert-manager']]);
    expect(chains[0].map((step) => step.edge?.type)).toEqual([
      'dependsOn',
      'dependsOn',
      'healthCheck',
      'healthCheck',
      undefined,
    ]);
    expect(longestChain(report, report.causes[0])).toEqual(chains[0]);
  });

  it('gives one chain for each cause, and none for a ready node', () => {
    const report = caseReport('two-blockers');
    const twice = report.nodes.find((node) => node.rootCauses.length === 2);
    expect(
      chainsOf(report, twice.id)
        .map((chain) => chain.at(-1).node.id)
        .sort(),
    ).toEqual(twice.rootCauses.toSorted());
    expect(chainsOf(report, 'GitRepository/flux-system/flux-system')).toEqual([]);
  });

  it('goes once round a cycle, and ends on the edge that closes it', () => {
    const report = reportOf(
      ['K/a', 'K/b', 'K/c', 'K/self'].map((id) => reportNode(id)),
      {
        edges: [edge('a', 'b'), edge('b', 'c'), edge('c', 'b'), edge('self', 'self')],
        causes: [{ nodes: ['K/b', 'K/c'] }, { nodes: ['K/self'] }],
      },
    );
    const [chain] = chainsOf(report, 'K/a');
    expect(names(chain)).toEqual(['a', 'b', 'c']);
    expect(chain.at(-1).edge.to).toBe('K/b');
    expect(chainsOf(report, 'K/self')).toMatchObject([[{ edge: { to: 'K/self' } }]]);
  });

  it('follows a chain of 10,000', () => {
    const steps = Array.from({ length: 10_000 }, (_, index) => index);
    const report = reportOf(
      steps.map((index) => reportNode(`K/${index}`)),
      {
        edges: steps.slice(1).map((index) => edge(index, index - 1)),
        causes: [{ nodes: ['K/0'] }],
      },
    );
    expect(chainsOf(report, 'K/9999')[0]).toHaveLength(10_000);
  });
});

describe('reach', () => {
  const wiring = wiringOf([
    edge('one', 'parent', 'appliedBy'),
    edge('two', 'parent', 'appliedBy'),
    edge('parent', 'one', 'healthCheck'),
    edge('parent', 'two', 'healthCheck'),
    edge('parent', 'git', 'source'),
    edge('later', 'parent'),
  ]);
  const reached = (id, direction) => [...reach(wiring, `K/${id}`, direction).keys()].slice(1).sort();

  it('does not make siblings need one another through a parent that waits for both', () => {
    expect(reached('one', 'needs')).toEqual(['K/git', 'K/parent']);
    expect(reached('one', 'neededBy')).toEqual(['K/later', 'K/parent']);
  });

  it('takes in the children where the parent’s health is needed', () => {
    expect(reached('later', 'needs')).toEqual(['K/git', 'K/one', 'K/parent', 'K/two']);
    expect(reached('git', 'neededBy')).toEqual(['K/later', 'K/one', 'K/parent', 'K/two']);
  });
});

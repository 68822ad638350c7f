import { describe, expect, it } from 'vitest';
import { analyseObjects, caseExpectation, caseNames, caseObjects } from '@/test/support/cases';

const without = (name, ...kinds) =>
  analyseObjects(caseObjects(name).filter(({ kind }) => !kinds.includes(kind))).report;

it.each(caseNames)('%s, with any one kind left out, makes up no missing node and no error', (name) => {
  const objects = caseObjects(name);
  const alarms = ({ nodes, findings }) => [
    ...nodes.filter(({ state }) => state === 'missing').map(({ id }) => id),
    ...findings.filter(({ severity }) => severity === 'error').map(({ code }) => code),
  ];
  const real = alarms(analyseObjects(objects).report);
  for (const left of new Set(objects.map(({ kind }) => kind))) {
    const { report } = analyseObjects(objects.filter(({ kind }) => kind !== left));
    expect(real, `without ${left}`).toEqual(expect.arrayContaining(alarms(report)));
    if (caseExpectation(name).cluster.causeCount === 0) expect(report.causes, `without ${left}`).toEqual([]);
  }
});

describe("the controller's word stands in", () => {
  it('for the revision of a source that is not in the dump', () => {
    expect(without('suspended-but-green', 'GitRepository').causes).toMatchObject([
      {
        nodes: ['Kustomization/flux-system/infra'],
        outlook: 'needs-action',
        summary: expect.stringContaining('the newest revision'),
      },
    ]);
  });

  it("for the Pods of a webhook's backend", () => {
    expect(without('webhook-down', 'Pod').causes).toMatchObject([
      { nodes: ['Deployment.apps/policy/policy-webhook'], outlook: 'needs-action' },
    ]);
  });
});

it("a webhook's Service is not blamed for selecting nothing when the workloads are not in the dump", () => {
  const { causes, nodes } = without('webhook-down', 'Deployment');
  expect(causes[0].summary).toContain('Holdup cannot see the workload behind it');
  expect(nodes.find(({ kind }) => kind === 'Service').state).toBe('unknown');
});

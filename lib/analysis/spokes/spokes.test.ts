import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { trim } from '@/lib/flux/trim';
import { withContext } from '@/lib/kube/kubectl';
import { idWithinSpoke, spokeSuffix, suffixOfId } from '@/lib/kube/spoke-id';
import { makeScope, scope } from '@/lib/report/scope/scope';
import { analyseTrimmed, caseNames, caseObjects } from '@/test/support/cases';
import { splitIntoHubAndSpoke } from '@/test/support/hub-and-spoke';
import { condition, hr, notReady, object, STALLED } from '@/test/support/objects';
import { app, timedOut, unschedulable } from '@/test/support/workloads';

/** The same objects analysed as one cluster, and as a hub with its spoke. */
function bothWays(raw, { isUp = true } = {}) {
  const objects = raw.flatMap((each) => trim(each) ?? []);
  const { hub, spoke, kubeConfigs } = splitIntoHubAndSpoke(objects);
  const moment = { coverage: { ...coverageOfDump(objects), origin: 'cluster' }, now: observedAtOf(objects) };
  const spokes = [
    { context: 'edge', kubeConfigs, read: isUp ? { objects: spoke, coverage: moment.coverage } : undefined },
  ];
  return { one: analyseTrimmed(objects, moment), two: analyseTrimmed(hub, { ...moment, spokes }), hub, moment, spokes };
}

const reportedObjects = (name) =>
  (load(gunzipSync(readFileSync(`test/reported-cases/${name}/cluster.yaml.gz`)).toString()) as { items: object[] })
    .items;

const gist = ({ causes }) =>
  causes.map(({ nodes, outlook, blocks }) => [nodes.map(idWithinSpoke), outlook, blocks.map(idWithinSpoke).sort()]);
const commandsOf = ({ causes }) => causes.flatMap(({ parts }) => parts.fix.flatMap(({ command }) => command ?? []));

describe('a fault in a spoke', () => {
  it.each(caseNames)('has the causes that it would have in the hub: %s', (name) => {
    const { one, two } = bothWays(caseObjects(name));
    expect(gist(two.report)).toEqual(gist(one.report));
  });

  it('is a cause even when it passed its health check', () => {
    const { two } = bothWays(reportedObjects('managed-resource-unsynced'));
    expect(two.report.causes).toMatchObject([
      { nodes: ['Bucket.storage.cloud.example.io/media/uploads@edge'], outlook: 'needs-action' },
    ]);
  });

  it('is traced to its end, and only the commands for the spoke name its context', () => {
    const mounts = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] };
    const [web, pod] = app('web', {
      spec: mounts,
      status: unschedulable('pod has unbound immediate PersistentVolumeClaims'),
    });
    const claim = object('v1', 'PersistentVolumeClaim', 'data', { storageClassName: '' }, { phase: 'Pending' });
    const { two } = bothWays([timedOut('app', web), web, pod, claim]);
    const cause = two.report.causes.find(({ nodes }) => nodes[0] === 'PersistentVolumeClaim/ns/data@edge');
    expect(cause.blocks).toEqual(['Deployment.apps/ns/web@edge', 'HelmRelease/ns/app']);
    expect(cause.summary).toMatch(/^In cluster edge: .*finds no PersistentVolume/);
    expect(commandsOf({ causes: [cause] })).toEqual([
      expect.stringMatching(/^kubectl --context=edge /),
      'flux reconcile hr app -n ns --reset',
    ]);
    expect(two.detail(cause.nodes[0]).manifest).toMatchObject({ kind: 'PersistentVolumeClaim' });
  });

  it('grants a missing role in the spoke, and retries the release in the hub', () => {
    const message =
      'configmaps "a" is forbidden: User "system:serviceaccount:ns:deployer" cannot patch resource "configmaps" in the namespace "ns"';
    const failed = condition('Released', 'False', 'UpgradeFailed', message);
    const rolledBack = condition('Remediated', 'True', 'RollbackSucceeded');
    const { two } = bothWays([
      hr('app', {}, notReady('RollbackSucceeded', 'rolled back', failed, rolledBack, STALLED)),
    ]);
    expect(commandsOf(two.report)).toEqual([
      expect.stringMatching(/^kubectl --context=edge create rolebinding /),
      'flux reconcile hr app -n ns --reset',
    ]);
  });

  it('is marked as unread while the spoke is away, and never prints a command for the hub', () => {
    const { two, hub, moment } = bothWays(caseObjects('deep-chain'), { isUp: false });
    expect(two.report.causes[0].summary).toContain('in cluster edge, which Holdup cannot read right now');
    expect(commandsOf(two.report)[0]).toMatch(/^kubectl --context=edge describe /);
    const unmapped = analyseTrimmed(hub, moment).report;
    expect(commandsOf(unmapped)[0]).toMatch(/^kubectl --context=CONTEXT describe /);
    expect(unmapped.causes[0].fix).toContain('--remote certs/spoke=CONTEXT');
  });

  it.each([
    [{ '*': 'everywhere' }, false],
    [{ '*': 'everywhere', '*@other': 'everywhere' }, false],
    [{ '*': 'everywhere', 'Deployment.apps@edge': ['shop'], 'Pod@edge': ['shop'] }, false],
    [{ HelmRelease: ['certs'], 'Deployment.apps@edge': ['certs'], 'Pod@edge': ['certs'] }, true],
  ] as const)('is told only with rights there: %j', (rights, isTold) => {
    const seen = scope(bothWays(caseObjects('deep-chain')).two.report, makeScope({ rights }));
    expect(seen.causes).toHaveLength(1);
    expect(JSON.stringify(seen).includes('1.19-typo')).toBe(isTold);
  });
});

it.each(caseNames)('with a chosen context, every command names exactly one: %s', (name) => {
  const { two, hub, moment, spokes } = bothWays(caseObjects(name));
  const all = ({ causes, findings }) => commandsOf({ causes: [...causes, ...findings] });
  const { report } = analyseTrimmed(hub, { ...moment, spokes, context: 'prod' });
  expect(all(report).map((command) => command.replaceAll(' --context=prod', ''))).toEqual(all(two.report));
  for (const command of all(report).flatMap((line) => line.split(' && ')))
    expect(command).toMatch(/^(kubectl|flux) --context=\w+ (?!.*--context)/);
  for (const { fix, parts } of [...report.causes, ...report.findings])
    for (const { command = '' } of parts.fix) expect(fix).toContain(command);
});

it('any context fits into an id and a command', () => {
  const context = "arn:aws:eks:eu:1:cluster/a.b@it's";
  expect(suffixOfId(`Job.batch/ns/a${spokeSuffix(context)}`)).toBe(spokeSuffix(context));
  expect(suffixOfId('Job.batch/ns/a@kubeconfig.ns')).toBe('');
  expect(withContext("kubectl get 'a && kubectl b' && flux check", 'x y')).toBe(
    "kubectl '--context=x y' get 'a && kubectl b' && flux '--context=x y' check",
  );
});

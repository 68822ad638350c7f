import { pino } from 'pino';
import { describe, expect, it } from 'vitest';
import { resourceName } from '@/lib/flux/resource-name';
import { parseId } from '@/lib/flux/parse-id';
import { scope, scopeDetail } from '@/lib/report/scope/scope';
import { controller, CONTROLLER } from '@/test/support/controllers';
import {
  ago,
  applied,
  checks,
  condition,
  deployment,
  git,
  hr,
  HR,
  inventory,
  ks,
  live,
  notReady,
  object,
  pod,
  running,
  source,
  UNTOUCHED,
  waitingIn,
} from '@/test/support/objects';
import { expectWellFormed } from '@/test/support/scoped-report';
import {
  apiService,
  bucket,
  certificate,
  clusterStore,
  deletedNamespace,
  externalSecret,
  fails,
  gaveUpOn,
  heldRoute,
  refusedBy,
  reports,
  ROUTE_CRD,
  starved,
} from '@/test/support/third-party';
import { createScopeFor } from './scope-for';

const MARK = 'zqmarker';

const synced = externalSecret('web', fails('could not get secret data'));
const issued = certificate('web', reports('Ready', 'False', 'DoesNotExist'), {
  issuerRef: { kind: 'ClusterIssuer', name: 'ca' },
});
const unsynced = bucket(`/${MARK}`, reports('Synced', 'False', 'ReconcileError', MARK));
const starving = starved('secret "web" not found');

const KUSTOMIZE = 'kustomize-controller';
const podOf = (path, container) => {
  const [namespace, app] = path.split('/');
  return pod(app, container, { namespace });
};
const warning = (path, reason, message) => {
  const [namespace, name] = path.split('/');
  return {
    ...object('v1', 'Event', `${path}.1`, undefined, undefined),
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name },
    type: 'Warning',
    reason,
    message,
    lastTimestamp: ago(30),
  };
};
const refusedChart = (path, message) =>
  source(
    'HelmChart',
    path,
    { chart: path, sourceRef: { kind: 'HelmRepository', name: 'registry', namespace: 'ns' } },
    notReady('ChartPullError', message),
  );
const slow = deployment(`other/${MARK}`, false);
const remediating = (status) =>
  hr('app', { upgrade: { remediation: { retries: 1 } } }, { lastAttemptedReleaseAction: 'upgrade', ...status });
const timedOut = (workload) =>
  condition(
    'Released',
    'False',
    'UpgradeFailed',
    `timeout waiting for: [Deployment/ns/${workload} status: 'InProgress']`,
  );
const rolledBack = remediating(notReady('RollbackSucceeded', 'Helm rollback succeeded', timedOut('app')));
const upgrading = remediating({
  conditions: [condition('Ready', 'Unknown', 'Progressing', "Running 'upgrade' action with timeout of 5m0s")],
  ...inventory(deployment('app')),
});
const crashing = [deployment('app', false), pod('app', waitingIn('CrashLoopBackOff', MARK), { name: `app-${MARK}` })];

/**
 * One row for each fault that a tracer finds. The tenant may list everything in namespace `ns` but the resources in
 * `denied`, and nothing else. `MARK` stands only in objects that they may not list.
 */
const FAULTS = [
  {
    fault: 'a store that is down',
    cause: 'ClusterSecretStore.external-secrets.io/vault',
    objects: [gaveUpOn(synced), synced, clusterStore(fails(MARK))],
  },
  {
    fault: 'an issuer that is down',
    cause: 'ClusterIssuer.cert-manager.io/ca',
    objects: [gaveUpOn(issued), issued, object('cert-manager.io/v1', 'ClusterIssuer', '/ca', {}, fails(MARK))],
  },
  {
    fault: 'an ExternalSecret that starves a Pod',
    cause: `ExternalSecret.external-secrets.io/ns/${MARK}`,
    denied: ['externalsecrets'],
    objects: [gaveUpOn(starving[0]), ...starving, externalSecret(MARK, fails(MARK), { target: { name: 'web' } })],
  },
  {
    fault: 'a managed resource that passes its gate',
    cause: `Bucket.s3.aws.upbound.io/${MARK}`,
    objects: [
      ks('platform/cloud', { wait: true }, applied(inventory(unsynced))),
      ks('app', { dependsOn: [{ name: 'cloud', namespace: 'platform' }] }),
      unsynced,
    ],
  },
  {
    fault: 'a finalizer that holds a Namespace',
    cause: `Route.mesh.io/mesh/${MARK}`,
    objects: [
      refusedBy('mesh'),
      deletedNamespace('mesh', 'NamespaceContentRemaining', `${MARK}: routes.mesh.io has 1 resource instances`),
      ROUTE_CRD,
      heldRoute(`mesh/${MARK}`, MARK),
    ],
  },
  {
    fault: 'an APIService that holds a Namespace',
    cause: `APIService.apiregistration.k8s.io/v1.${MARK}.io`,
    objects: [
      refusedBy('mesh'),
      deletedNamespace('mesh', 'NamespaceDeletionDiscoveryFailure', `server APIs: ${MARK}.io/v1: stale`),
      apiService(`v1.${MARK}.io`, MARK),
    ],
  },
  {
    fault: "an OCI HelmRepository that refuses another tenant's chart too",
    cause: 'HelmRepository/ns/registry',
    objects: [
      source('HelmRepository', 'registry', { type: 'oci' }, {}),
      refusedChart('app', '401 Unauthorized'),
      refusedChart(`other/${MARK}`, `401 Unauthorized: ${MARK}`),
    ],
  },
  {
    fault: 'a controller that is down',
    cause: CONTROLLER(MARK),
    objects: [
      controller(KUSTOMIZE, { up: false, path: `flux-system/${MARK}` }),
      podOf(`flux-system/${MARK}`, waitingIn('CrashLoopBackOff', MARK)),
      warning(`flux-system/${MARK}-1`, 'BackOff', MARK),
      ks('app', {}, UNTOUCHED),
    ],
  },
  {
    fault: 'a controller that leaves its objects waiting',
    cause: CONTROLLER(MARK),
    objects: [
      controller(KUSTOMIZE, { path: `flux-system/${MARK}` }),
      ...['app', `other/${MARK}`].map((path) => ks(path, {}, UNTOUCHED, { creationTimestamp: ago(3600) })),
    ],
  },
  {
    fault: "another tenant's check that holds the only worker",
    cause: `Deployment.apps/other/${MARK}`,
    objects: [
      controller(KUSTOMIZE, { args: ['--concurrent=1'] }),
      ks(`other/${MARK}`, checks(slow), running()),
      slow,
      ks('app', {}, UNTOUCHED),
    ],
  },
  {
    fault: "other tenants in the queue behind the tenant's own check",
    cause: 'Deployment.apps/ns/app',
    objects: [
      controller(KUSTOMIZE, { args: ['--concurrent=1'], path: `flux-system/${MARK}` }),
      ks('app', checks(deployment('app')), running()),
      deployment('app', false),
      ks(`other/${MARK}`, {}, UNTOUCHED),
    ],
  },
  {
    fault: 'a flag that leaves a shard unserved',
    cause: 'Kustomization/ns/app',
    objects: [controller(KUSTOMIZE, { args: [`--watch-label-selector=team=${MARK}`] }), ks('app', {}, UNTOUCHED)],
  },
  {
    fault: 'a flag that refuses a chart from another namespace',
    cause: HR('app'),
    objects: [
      controller('helm-controller', { args: ['--no-cross-namespace-refs'], path: `flux-system/${MARK}` }),
      git('other/charts'),
      hr(
        'app',
        { chart: { spec: { chart: 'x', sourceRef: { kind: 'GitRepository', name: 'charts', namespace: 'other' } } } },
        UNTOUCHED,
      ),
    ],
  },
  {
    fault: 'the Events of a release that was rolled back',
    cause: HR('app'),
    denied: ['events'],
    objects: [rolledBack, warning('ns/app-6d676d9665-svn97', 'Unhealthy', MARK)],
  },
  {
    fault: 'the Pods of a release that will be rolled back',
    cause: HR('app'),
    denied: ['pods'],
    objects: [upgrading, ...crashing],
  },
  {
    fault: 'the lost Pods of a release that was rolled back',
    cause: HR('app'),
    denied: ['pods'],
    before: [upgrading, ...crashing],
    objects: [rolledBack],
  },
];

/** All that is sent to a viewer whose access reviews `allows` answers. */
async function sentTo(allows, { report, detail }) {
  const cluster = {
    name: 'prod',
    origin: 'cluster',
    observe: () => undefined,
    reviewAccess: async (_identity, request) => allows(request),
  };
  const scopeFor = createScopeFor(true, pino({ level: 'silent' }));
  const viewer = { identity: { user: 'tom', groups: [] } };
  const details = [];
  for (const each of report.nodes.map(({ id }) => detail(id)))
    details.push(scopeDetail(each, report, await scopeFor(viewer, cluster, report, each)));
  const scoped = scope(report, await scopeFor(viewer, cluster, report));
  return { scoped, text: JSON.stringify([scoped, details]) };
}

describe.each(FAULTS)('$fault', ({ objects, cause, denied = [], kinds, before }) => {
  const analysed = () => live(objects, { kinds, previous: before && live(before) });
  const isTenants = ({ namespace, resource }) => namespace === 'ns' && !denied.includes(resource);

  it('shows a tenant no marker', async () => {
    const analysis = analysed();
    expect(analysis.cause.nodes).toEqual([cause]);
    expect(JSON.stringify(analysis.cause)).toContain(MARK);

    const { scoped, text } = await sentTo(isTenants, analysis);
    expectWellFormed(scoped);
    expect(scoped.nodes).not.toEqual([]);
    expect(text).not.toContain(MARK);
  });

  it('shows the cause once an access review allows its kind', async () => {
    const ref = parseId(cause);
    const isItsKind = ({ group, resource }) => group === ref.group && resource === resourceName(ref, undefined);
    const { scoped } = await sentTo((request) => isTenants(request) || isItsKind(request), analysed());
    expect(scoped.causes.filter(({ restricted }) => !restricted).map(({ nodes }) => nodes)).toContainEqual([cause]);
  });
});

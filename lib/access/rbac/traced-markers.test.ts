import { pino } from 'pino';
import { describe, expect, it } from 'vitest';
import { resourceName } from '@/lib/flux/resource-name';
import { parseId } from '@/lib/flux/parse-id';
import { scope, scopeDetail } from '@/lib/report/scope/scope';
import { applied, inventory, ks, live, object } from '@/test/support/objects';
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

describe.each(FAULTS)('$fault', ({ objects, cause, denied = [], kinds }) => {
  const isTenants = ({ namespace, resource }) => namespace === 'ns' && !denied.includes(resource);

  it('shows a tenant no marker', async () => {
    const analysis = live(objects, { kinds });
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
    const { scoped } = await sentTo((request) => isTenants(request) || isItsKind(request), live(objects, { kinds }));
    expect(scoped.causes.filter(({ restricted }) => !restricted).map(({ nodes }) => nodes)).toContainEqual([cause]);
  });
});

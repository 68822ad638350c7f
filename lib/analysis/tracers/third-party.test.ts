import { describe, expect, it } from 'vitest';
import { trim } from '@/lib/flux/trim';
import {
  ago,
  applied,
  condition,
  deployment,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  notReady,
  object,
  pod,
  STALLED,
  terraform,
  waitingIn,
} from '@/test/support/objects';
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
  IS_READY,
  refusedBy,
  reports,
  ROUTE_CRD,
  starved,
  waitingOn,
} from '@/test/support/third-party';

const ES = 'ExternalSecret.external-secrets.io/ns/web';
const NO_SECRET = 'secret "web" not found';
const ISSUING = reports('Ready', 'False', 'DoesNotExist', 'Issuing certificate as Secret does not exist', 50);
const read = (...keys) => ({ kinds: Object.fromEntries(keys.map((key) => [key, { status: 'read' }])) });
const awaited = (first, ...more) => [waitingOn(first), first, ...more];
const fixOf = ({ cause }) => JSON.stringify(cause.parts.fix);

describe('a custom resource that is not ready', () => {
  it.each([
    ['has no status yet', undefined, IS_READY, []],
    ['has just met its first error', fails('no data', 5), IS_READY, [`${ES} self-heals`]],
    ['has a lasting error', fails('no data'), IS_READY, [`${ES} needs-action`]],
    [
      'has yet to retry a store that came up',
      fails('no data'),
      reports('Ready', 'True', '', '', 90),
      [`${ES} self-heals`],
    ],
    ['has a new store', fails('no data', 5), undefined, ['ClusterSecretStore.external-secrets.io/vault self-heals']],
    [
      'has a store that is down',
      fails('no data'),
      fails('login'),
      ['ClusterSecretStore.external-secrets.io/vault needs-action'],
    ],
  ])('%s', (_name, status, store, causes) => {
    const { causes: found } = live(awaited(externalSecret('web', status), clusterStore(store)));
    expect(found.filter((cause) => !cause.startsWith('Kustomization'))).toEqual(causes);
  });

  it('tells a Certificate that is being issued from one that has failed', () => {
    const failed = { conditions: [...ISSUING.conditions, condition('Issuing', 'False', 'Failed', 'rate limited')] };
    expect(live(awaited(certificate('web', ISSUING))).cause.outlook).toBe('self-heals');
    expect(live(awaited(certificate('web', failed))).cause).toMatchObject({
      outlook: 'needs-action',
      summary: expect.stringContaining('rate limited'),
    });
  });

  it('means an Issuer where the kind is left out, and calls it missing only if Issuers were read', () => {
    const old = certificate('web', ISSUING, {}, { creationTimestamp: ago(300) });
    const objects = awaited(old, object('cert-manager.io/v1', 'ClusterIssuer', '/ca', {}, IS_READY));
    const seen = live(objects, read('Issuer.cert-manager.io'));
    expect(seen.causes).toEqual(['Issuer.cert-manager.io/ns/ca needs-action']);
    expect(fixOf(seen)).toContain('kind to ClusterIssuer');
    expect(live(objects).cause.nodes).toEqual(['Certificate.cert-manager.io/ns/web']);
  });

  it.each([
    ['/b', { name: 'default' }, 'ProviderConfig.aws.upbound.io', '/default'],
    ['b', { name: 'default', kind: 'ClusterProviderConfig' }, 'ClusterProviderConfig.aws.m.upbound.io', '/default'],
    ['b', { name: 'default', kind: 'ProviderConfig' }, 'ProviderConfig.aws.m.upbound.io', '/ns/default'],
  ])('leads from managed resource %s with %j to its absent configuration', (path, providerConfigRef, key, rest) => {
    const status = reports('Synced', 'False', 'ReconcileError', `connect failed: ${key} "default" not found`);
    const managed = bucket(path, status, { providerConfigRef });
    expect(live([ks('app', { wait: true }, applied(inventory(managed))), managed], read(key)).causes).toEqual([
      `${key}${rest} needs-action`,
    ]);
  });

  it.each([
    (resourceRefs) => ({ compositionRef: { name: 'c' }, resourceRefs }),
    (resourceRefs) => ({ crossplane: { resourceRefs } }),
  ])('leads from a composite resource to the part that fails', (specWith) => {
    const part = bucket('/b', reports('Synced', 'False', 'ReconcileError', 'create failed'));
    const spec = specWith([{ apiVersion: part.apiVersion, kind: 'Bucket', name: 'b' }]);
    const composite = object('example.org/v1', 'XStorage', '/s', spec, reports('Ready', 'False', 'Creating'));
    expect(live(awaited(composite, part)).causes).toEqual(['Bucket.s3.aws.upbound.io/b needs-action']);
  });

  it("leads from a Cluster to its infrastructure before its control plane, by either API's references", () => {
    const [infra, control] = ['infrastructure.cluster.x-k8s.io', 'controlplane.cluster.x-k8s.io'];
    const spec = {
      infrastructureRef: { apiGroup: infra, kind: 'AWSCluster', name: 'c' },
      controlPlaneRef: { apiVersion: `${control}/v1beta1`, kind: 'KubeadmControlPlane', name: 'c' },
    };
    const causesWith = (status) =>
      live(
        awaited(
          object('cluster.x-k8s.io/v1beta1', 'Cluster', 'c', spec, reports('Ready', 'False', 'Waiting')),
          object(`${infra}/v1beta2`, 'AWSCluster', 'c', {}, status),
          object(`${control}/v1beta1`, 'KubeadmControlPlane', 'c', {}, reports('Ready', 'False', 'ScalingUp', '', 20)),
        ),
      ).causes;
    expect(causesWith(reports('Ready', 'False', 'VpcReconciliationFailed'))).toEqual([
      `AWSCluster.${infra}/ns/c needs-action`,
    ]);
    expect(causesWith(IS_READY)).toEqual([`KubeadmControlPlane.${control}/ns/c self-heals`]);
  });

  it('makes no cycle of two unknown kinds that refer to each other', () => {
    const peer = (name, other) =>
      object('example.org/v1', 'Peer', name, { peerRef: { kind: 'Peer', name: other } }, fails('x'));
    const found = live(awaited(peer('a', 'b'), peer('b', 'a')));
    expect(found.cause.nodes).toEqual(['Peer.example.org/ns/b']);
  });
});

describe('a missing Secret', () => {
  const withPod = (seconds, ...more) => live(awaited(...starved(NO_SECRET, seconds), ...more));

  it('raises no alarm under a new Pod, and needs action under an old one', () => {
    expect(withPod(10).causes).toEqual(['Secret/ns/web self-heals']);
    expect(withPod(600).causes).toEqual(['Secret/ns/web needs-action']);
  });

  it.each([
    [externalSecret('web', fails('no data')), `${ES} needs-action`],
    [externalSecret('web', undefined), `${ES} self-heals`],
    [externalSecret('web', reports('Ready', 'True', 'SecretSynced', '', 5)), 'Secret/ns/web self-heals'],
    [externalSecret('web', fails('no data'), { target: { name: 'other' } }), 'Secret/ns/web needs-action'],
    [externalSecret('web', fails('no data'), { target: { creationPolicy: 'Merge' } }), 'Secret/ns/web needs-action'],
    [certificate('tls', ISSUING, { secretName: 'web' }), 'Certificate.cert-manager.io/ns/tls self-heals'],
    [
      object(
        'bitnami.com/v1alpha1',
        'SealedSecret',
        'web',
        {},
        reports('Synced', 'False', '', 'no key could decrypt secret'),
      ),
      'SealedSecret.bitnami.com/ns/web needs-action',
    ],
    [
      terraform('db', { writeOutputsToSecret: { name: 'web' } }, notReady('TFExecPlanFailed', 'error running Plan')),
      'Terraform.infra.contrib.fluxcd.io/ns/db needs-action',
    ],
    [
      ks(
        'keys',
        {},
        notReady('ReconciliationFailed', 'Secret/ns/web is SOPS encrypted, configuring decryption is required'),
      ),
      `${KS('keys')} needs-action`,
    ],
  ])('leads to what is to make it (%#)', (maker, cause) => expect(withPod(600, maker).causes).toEqual([cause]));

  it('says which of its possible makers may not be read', () => {
    const kinds = { 'ExternalSecret.external-secrets.io': { status: 'forbidden' } };
    expect(live(awaited(...starved(NO_SECRET)), { kinds }).cause.evidence.join()).toContain(
      'not allowed to read ExternalSecrets',
    );
  });

  it('is found by the Event of a mount, while the Pod is still mounting', () => {
    const event = {
      ...object('v1', 'Event', 'e'),
      type: 'Warning',
      reason: 'FailedMount',
      message: 'MountVolume.SetUp failed for volume "v" : configmap "web" not found',
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace: 'ns', name: 'web-1' },
    };
    const causeWith = (state) => live(awaited(deployment('web', false), pod('web', state), event)).cause.nodes;
    expect(causeWith(waitingIn('ContainerCreating'))).toEqual(['ConfigMap/ns/web']);
    expect(causeWith({ state: { running: {} } })).toEqual(['Deployment.apps/ns/web']);
  });

  it("leads from a release's values to their maker, and lets go once that is ready", () => {
    const message = `could not resolve Secret chart values reference 'ns/web' with key 'values.yaml': secrets "web" not found`;
    const release = hr('app', { valuesFrom: [{ kind: 'Secret', name: 'web' }] }, notReady('ValuesError', message));
    expect(live([release, externalSecret('web', fails('no data'))]).causes).toEqual([`${ES} needs-action`]);
    const made = live([release, externalSecret('web', reports('Ready', 'True', '', '', 5))]);
    expect(made.node(HR('app')).state).toBe('progressing');
    expect(made.wants.kinds.map(({ kind }) => kind)).toContain('ExternalSecret');
  });

  it('says to reset a release that has given up further down the chain', () => {
    const [web, itsPod] = starved(NO_SECRET);
    const message = "Helm install failed: timeout waiting for: [Deployment/ns/web status: 'InProgress']";
    const release = hr(
      'app',
      {},
      { ...notReady('InstallFailed', message, STALLED), observedGeneration: 1, ...inventory(web) },
    );
    expect(fixOf(live([release, web, itsPod, externalSecret('web', fails('no data'))]))).toContain('--reset');
  });
});

describe('a resource that passes its gate', () => {
  const passed = (status) => {
    const managed = bucket('/b', status);
    return live([ks('app', { wait: true }, applied(inventory(managed))), managed]);
  };

  it.each([
    ['Synced', 'ReconcileError', 'access denied', 'needs-action'],
    ['Healthy', 'UnhealthyPackageRevision', '', 'needs-action'],
    ['Synced', 'ReconcileError', 'referenced field was empty (referenced resource may not yet be ready)', 'self-heals'],
  ])('is a cause with %s=False, %s: %s', (type, reason, message, outlook) => {
    const { cause, findings } = passed({
      conditions: [...IS_READY.conditions, condition(type, 'False', reason, message)],
    });
    expect(cause).toMatchObject({ outlook, blocks: [], atRisk: [KS('app')] });
    expect(findings).toEqual([`warning vacuous-health-check ${KS('app')}`]);
  });

  it('is none when it was paused', () =>
    expect(passed(reports('Synced', 'False', 'ReconcilePaused')).causes).toEqual([]));
});

describe('a Namespace that is being deleted', () => {
  const ROUTES = 'Some resources are remaining: routes.mesh.io has 2 resource instances';
  const routes = [ROUTE_CRD, heldRoute('mesh/a', 'mesh.io/release'), heldRoute('mesh/b', 'mesh.io/release')];

  it('leads to one of the objects that share a finalizer, once it is late', () => {
    const after = (seconds) =>
      live([refusedBy('mesh'), deletedNamespace('mesh', 'NamespaceContentRemaining', ROUTES, seconds), ...routes]);
    expect(after(10).causes).toEqual(['Namespace/mesh self-heals']);
    expect(after(600).causes).toEqual(['Route.mesh.io/mesh/a needs-action']);
    expect(fixOf(after(600))).toContain('kubectl get routes.mesh.io -n mesh');
  });

  it('names the finalizer where its object cannot be read', () => {
    const message = 'Some content in the namespace has finalizers remaining: mesh.io/release in 1 resource instances';
    const { cause } = live([refusedBy('mesh'), deletedNamespace('mesh', 'NamespaceFinalizersRemaining', message)]);
    expect(cause.summary).toContain('mesh.io/release');
  });

  it.each([[[]], [[apiService('v1beta1.metrics.k8s.io', 'service is not present')]]])(
    'leads to the APIService',
    (more) => {
      const message =
        'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1';
      const namespace = deletedNamespace('mesh', 'NamespaceDeletionDiscoveryFailure', message);
      expect(live([refusedBy('mesh'), namespace, ...more]).causes).toEqual([
        'APIService.apiregistration.k8s.io/v1beta1.metrics.k8s.io needs-action',
      ]);
    },
  );

  it.each([
    'create: failed to create: secrets "sh.helm.release.v1.app.v1" is forbidden: unable to create new content in namespace mesh because it is being terminated',
    'object is being deleted: namespaces "mesh" already exists',
    'Operation cannot be fulfilled on namespaces "mesh": The system is ensuring all content is removed from this namespace.',
  ])('is behind "%s"', (message) => {
    const release = hr('app', {}, notReady('InstallFailed', message));
    expect(live([release, deletedNamespace('mesh', 'NamespaceContentRemaining', '')]).cause.nodes).toEqual([
      'Namespace/mesh',
    ]);
  });
});

describe('trimming', () => {
  const spec = {
    refreshInterval: 'private',
    target: { name: 'env', template: { type: 'private' } },
    data: [{ remoteRef: { key: 'private' }, sourceRef: { storeRef: { name: 'other' } } }],
  };

  it('keeps references alone, and does the same twice', () => {
    const once = trim(externalSecret('web', IS_READY, spec));
    expect(JSON.stringify(once)).not.toContain('private');
    expect(once.spec).toMatchObject({ target: { name: 'env' }, data: [{ sourceRef: spec.data[0].sourceRef }] });
    expect(trim(once)).toEqual(once);
  });

  it.each(["spec.refreshInterval == '1h'", "spec.data.all(d, d.remoteRef.key != '')"])(
    'cannot evaluate %s',
    (current) => {
      const target = externalSecret('web', fails('no data'), spec);
      const waiter = gaveUpOn(target);
      waiter.spec.healthCheckExprs = [{ apiVersion: target.apiVersion, kind: target.kind, current }];
      expect(live([waiter, target]).cause.evidence.join()).toContain('cannot be evaluated');
    },
  );
});

import { describe, expect, it } from 'vitest';
import {
  ago,
  applied,
  condition,
  DEPLOYMENT,
  deployment,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  notReady,
  object,
  STALLED,
  unhealthy,
} from '@/test/support/objects';

const failedWith = (message) => notReady('ReconciliationFailed', message);

describe('a missing namespace', () => {
  const appliers = [
    ks('new', {}, failedWith('ConfigMap/billing/x not found: namespaces "billing" not found')),
    ks('old', {}, failedWith('ConfigMap/billing/x namespace not specified: namespaces "billing" not found')),
    hr(
      'app',
      {},
      notReady(
        'InstallFailed',
        'Helm install failed: create: failed to create: namespaces "billing" not found',
        STALLED,
      ),
    ),
  ];

  it('is one cause for all that need it', () => {
    const { causes, cause } = live(appliers);
    expect(causes).toEqual(['Namespace/billing needs-action']);
    expect(cause.blocks).toEqual([HR('app'), KS('new'), KS('old')]);
  });

  it('leaves only the release that gave up, once it is there', () => {
    expect(live([...appliers, object('v1', 'Namespace', '/billing')]).causes).toEqual([`${HR('app')} needs-action`]);
  });
});

describe('a missing input', () => {
  const from = (kind, ...names) => ({ postBuild: { substituteFrom: names.map((name) => ({ kind, name })) } });
  const lacks = (resource, name) =>
    notReady('BuildFailed', `post build failed for 'x': substitute from error: ${resource} "${name}" not found`);

  it('brings the absent ConfigMaps behind it along', () => {
    expect(
      live([ks('a', from('ConfigMap', 'one', 'two'), lacks('configmaps', 'one'))]).node(KS('a')).blockedBy,
    ).toEqual(['ConfigMap/ns/one', 'ConfigMap/ns/two']);
  });

  it('is unknown, and blocks nothing, while no message says so', () => {
    const { node, causes } = live([ks('a', from('Secret', 'vars'))]);
    expect([node('Secret/ns/vars').state, causes]).toEqual(['unknown', []]);
  });

  it('has turned up when another consumer has read it since', () => {
    const later = applied({
      conditions: [condition('Ready', 'True', 'Succeeded', '', { lastTransitionTime: ago(1) })],
    });
    expect(
      live([ks('a', from('Secret', 'vars'), lacks('secrets', 'vars')), ks('b', from('Secret', 'vars'), later)]).node(
        KS('a'),
      ).state,
    ).toBe('progressing');
  });

  it.each([
    ['decryption', { decryption: { secretRef: { name: 'key' } } }, 'secrets "key" not found'],
    [
      'kubeConfig',
      { kubeConfig: { secretRef: { name: 'key' } } },
      `unable to read KubeConfig secret 'ns/key' error: secrets "key" not found`,
    ],
  ])('is found for %s', (_, spec, message) => {
    expect(live([ks('a', spec, failedWith(message))]).node('Secret/ns/key').state).toBe('missing');
  });

  it("a missing key is the release's own failure", () => {
    const release = hr(
      'a',
      { valuesFrom: [{ kind: 'Secret', name: 'v' }] },
      notReady('ValuesError', "could not resolve Secret chart values reference 'ns/v' with key 'x': key not found"),
    );
    expect(live([release]).causes).toEqual([`${HR('a')} needs-action`]);
  });
});

describe('a failing webhook', () => {
  const call = (error) =>
    ks(
      'a',
      {},
      failedWith(
        `ConfigMap/ns/x dry-run failed (InternalError): failed calling webhook "check.example.io": failed to call webhook: Post "https://hook.ns.svc:443/?timeout=2s": ${error}`,
      ),
    );
  const noEndpoints = call('no endpoints available for service "hook"');
  const service = object('v1', 'Service', 'hook', { selector: { app: 'server' } });

  it('leads to a backend that is starting, or scaled to zero', () => {
    expect(live([noEndpoints, service, deployment('server', false)]).causes).toEqual([
      `${DEPLOYMENT('server')} self-heals`,
    ]);
    expect(live([noEndpoints, service, deployment('server', true, {}, 0)]).cause.summary).toBe(
      'Deployment ns/server, which serves webhook check.example.io, is scaled to zero.',
    );
  });

  it('leads to its Service when that is gone', () => {
    expect(live([call('service "hook" not found')]).causes).toEqual(['Service/ns/hook needs-action']);
  });

  it('is over when the backend has come up since, unless the certificate is at fault', () => {
    expect(live([noEndpoints, service, deployment('server')]).causes).toEqual([]);
    expect(live([call('x509: certificate has expired'), service, deployment('server')]).cause.summary).toContain(
      'x509: certificate has expired',
    );
  });
});

describe('an unknown kind', () => {
  const applier = ks(
    'a',
    {},
    failedWith('Thing/ns/t dry-run failed: no matches for kind "Thing" in version "example.io/v2"'),
  );
  const crd = (version) =>
    object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', '/things.example.io', {
      group: 'example.io',
      names: { kind: 'Thing' },
      versions: [{ name: version, served: true }],
    });

  it('only waits for its retry once the CRD serves that version', () => {
    expect(live([applier, crd('v2')]).node(KS('a')).state).toBe('progressing');
    expect(live([applier, crd('v1')]).report.findings[0].message).toContain('serves only v1');
  });
});

describe('a remote cluster', () => {
  const remote = (name = 'edge') => ({ kubeConfig: { secretRef: { name } } });
  const dead = 'Get "https://edge.example:6443/api": dial tcp 192.0.2.1:6443: connect: connection refused';

  it('that is dead is one cause for all behind it, in any namespace', () => {
    const { causes, cause } = live([
      ks('a', remote(), failedWith(dead)),
      ks('team/b', remote('other'), failedWith(dead)),
      hr('c', remote(), notReady('StateError', `Kubernetes cluster unreachable: ${dead}`)),
    ]);
    expect(causes).toEqual(['Secret/ns/edge needs-action']);
    expect(cause.blocks).toHaveLength(3);
    expect(cause.summary).toBe(
      'The remote cluster at edge.example:6443, reached through Secret ns/edge, does not answer: connection refused.',
    );
  });

  it('keeps its targets apart from their namesakes elsewhere', () => {
    const status = { ...unhealthy("Deployment/ns/db status: 'Failed'"), ...inventory(deployment('db')) };
    const { causes } = live([
      ks('a', { wait: true, ...remote('east') }, status),
      ks('b', { wait: true, ...remote('west') }, status),
    ]);
    expect(causes).toEqual([`${DEPLOYMENT('db')}@east.ns needs-action`, `${DEPLOYMENT('db')}@west.ns needs-action`]);
  });

  it('has its missing namespace not looked up here', () => {
    expect(
      live([ks('a', remote(), failedWith('namespaces "billing" not found')), object('v1', 'Namespace', '/billing')])
        .causes,
    ).toEqual([`${KS('a')} needs-action`]);
  });
});

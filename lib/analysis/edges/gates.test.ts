import { describe, expect, it } from 'vitest';
import {
  applied,
  BROKEN,
  condition,
  DEPLOYMENT,
  deployment,
  git,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  NEXT_REVISION,
  notReady,
  object,
  on,
  READY,
  resourceSet,
  running,
  source,
  terraform,
  UNTOUCHED,
  waitingFor,
  withArtifact,
} from '@/test/support/objects';

const FAILING = notReady('GitOperationFailed', 'no');
const NO_ARTIFACT = notReady('ArtifactFailed', 'Source artifact not found, retrying in 30s');

describe('sources', () => {
  it('a missing one is the cause, with its near miss', () => {
    const app = ks(
      'app',
      { sourceRef: { kind: 'GitRepository', name: 'repos' } },
      notReady('ArtifactFailed', 'GitRepository.source.toolkit.fluxcd.io "repos" not found'),
    );
    expect(live([app]).cause.summary).toBe(
      'Kustomization ns/app reads from GitRepository ns/repos, which does not exist; there is a GitRepository ns/repo.',
    );
  });

  it('a release is held by a stalled source, but not by one that only fails', () => {
    const release = hr('app', {}, notReady('SourceNotReady', "OCIRepository 'ns/chart' is not ready: no"));
    const chart = (...more) =>
      source(
        'OCIRepository',
        'chart',
        {},
        withArtifact({ ...notReady('Failed', 'no', ...more), observedGeneration: 1 }),
      );
    expect(live([release, chart(condition('Stalled', 'True', 'URLInvalid'))]).node(HR('app')).state).toBe('blocked');
    expect(live([release, chart()]).node(HR('app')).state).toBe('progressing');
    expect(live([{ ...release, apiVersion: 'helm.toolkit.fluxcd.io/v2beta1' }, chart()]).node(HR('app')).state).toBe(
      'blocked',
    );
  });

  it('an include leads to the included repository', () => {
    const outer = git(
      'repo',
      { include: [{ repository: { name: 'inner' } }] },
      notReady('NoArtifact', "no artifact available for include 'inner'"),
    );
    expect(live([outer, git('inner', {}, FAILING), ks('app', {}, NO_ARTIFACT)]).node(KS('app')).rootCauses).toEqual([
      'GitRepository/ns/inner',
    ]);
  });

  it('an artifact that is not there yet leads through its generator', () => {
    const spec = { sources: [{ kind: 'GitRepository', name: 'repo' }], artifacts: [{ name: 'part' }] };
    const generator = object('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'split', spec, {
      conditions: [condition('Ready', 'False', 'SourceFetchFailed', 'no')],
    });
    const app = ks(
      'app',
      { sourceRef: { kind: 'ExternalArtifact', name: 'part' } },
      notReady('ArtifactFailed', 'ExternalArtifact.source.toolkit.fluxcd.io "part" not found'),
    );
    expect(live([git('repo', {}, FAILING), generator, app]).cause).toMatchObject({
      nodes: ['GitRepository/ns/repo'],
      blocks: ['ArtifactGenerator/ns/split', 'ExternalArtifact/ns/part', KS('app')],
    });
  });

  it("a new release's HelmChart is about to be created", () => {
    const { node, causes } = live([
      hr('app', { chart: { spec: { sourceRef: { kind: 'GitRepository', name: 'repo' } } } }, UNTOUCHED),
    ]);
    expect(node('HelmChart/ns/ns-app').state).toBe('progressing');
    expect(causes).toEqual([]);
  });

  it('a Ready consumer of a source that is gone is at risk', () => {
    expect(live([ks('app', { sourceRef: { kind: 'Bucket', name: 'gone' } })]).node(KS('app')).atRisk).toEqual([
      'Bucket/ns/gone',
    ]);
  });
});

describe('dependencies', () => {
  it('one whose applier is still applying is about to be created', () => {
    const app = ks('app', on('db'), waitingFor('ns/db', 'not found: no'), {
      labels: { 'kustomize.toolkit.fluxcd.io/name': 'root', 'kustomize.toolkit.fluxcd.io/namespace': 'ns' },
    });
    const early = live([app, ks('root', {}, running('Detecting drift'))]);
    expect([early.causes, early.findings]).toEqual([[`${KS('db')} self-heals`], []]);
    expect(live([app, ks('root')]).causes).toEqual([`${KS('db')} needs-action`]);
  });

  it('one in a forbidden namespace is unknown, with the rule to add, and the Report says that it is blind', () => {
    const app = ks('app', { dependsOn: [{ name: 'db', namespace: 'other' }] }, waitingFor('other/db'));
    const { node, cause, report } = live([app], {
      kinds: { Kustomization: { status: 'forbidden', namespaces: { ns: 'read' } } },
    });
    expect(node('Kustomization/other/db').state).toBe('unknown');
    expect(cause.fix).toContain('resources: [kustomizations]');
    expect(report.blindSpots).toMatchObject([{ kind: 'Kustomization', namespace: '' }]);
  });

  it('a wait is not called over while a later entry cannot be seen', () => {
    const app = ks('app', { dependsOn: [{ name: 'a' }, { name: 'db', namespace: 'other' }] }, waitingFor('ns/a'));
    expect(
      live([ks('a'), app], { kinds: { Kustomization: { status: 'unread', namespaces: { ns: 'read' } } } }).node(
        KS('app'),
      ).blockedBy,
    ).toEqual(['Kustomization/other/db']);
  });

  it('a routine re-run beside a real blocker is no second cause', () => {
    const rerun = ks('a', {}, applied({ conditions: running('Detecting drift').conditions }));
    expect(live([rerun, ks('b', {}, BROKEN), ks('app', on('a', 'b'), waitingFor('ns/a'))]).causes).toEqual([
      `${KS('b')} needs-action`,
    ]);
  });
});

describe('readyExpr', () => {
  const app = (readyExpr, status) => ks('app', { dependsOn: [{ name: 'a', readyExpr }] }, status);
  const REFUSED = waitingFor('ns/a', 'is not ready according to readyExpr eval');

  it("falls back on the controller's word where it cannot be evaluated", () => {
    const { cause, detail } = live([ks('a'), app('dep.metadata.name.format([]) == "x"', REFUSED)]);
    expect(cause.evidence[0]).toContain('cannot be evaluated here');
    expect(detail(KS('app')).expressions).toMatchObject([
      { field: 'readyExpr', error: expect.stringContaining('format') },
    ]);
  });

  it('is not evaluated on values that were dropped', () => {
    const release = hr('app', { dependsOn: [{ name: 'a', readyExpr: '!has(dep.spec.values.x)' }] }, REFUSED);
    expect(live([hr('a', { values: { x: 1 } }), release]).cause.evidence[0]).toContain(
      'does not keep dep.spec.values.x',
    );
  });

  it('a runtime error, which names no dependency, is traced by its expression', () => {
    const failed = notReady(
      'DependencyNotReady',
      "failed to evaluate the CEL expression 'dep.status.nope': no such key: nope",
    );
    expect(live([ks('a'), app('dep.status.nope', failed)]).cause.evidence[0]).toContain('dep.status.nope is absent');
  });

  it('the usual checks count too where the message shows that they ran', () => {
    expect(live([ks('a', {}, BROKEN), app('true', waitingFor('ns/a'))]).node(KS('app')).blockedBy).toEqual([KS('a')]);
  });

  it('is shown with its values also while nothing waits', () => {
    expect(live([ks('a'), app('dep.metadata.generation + 1 == 2')]).detail(KS('a')).expressions).toMatchObject([
      { result: true, values: [{ path: 'dep.metadata.generation', value: '1' }] },
    ]);
  });
});

describe('a ResourceSet', () => {
  const waiting = (what) => ({
    conditions: [condition('Ready', 'False', 'DependencyNotReady', `Retrying dependency check: dependency ${what}`)],
  });
  const entry = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'db', namespace: 'ns' };
  const stateWith = (more) =>
    live([
      deployment('db', false),
      resourceSet('set', { dependsOn: [{ ...entry, ...more }] }, waiting('apps/v1/Deployment/ns/db not ready')),
    ]).node('ResourceSet/ns/set').state;

  it('needs only existence without ready: true, and then ignores readyExpr', () => {
    expect([stateWith({ readyExpr: 'false' }), stateWith({ ready: true })]).toEqual(['progressing', 'blocked']);
  });

  it("gives a readyExpr the target's own fields", () => {
    const withExpression = (readyExpr) =>
      live([
        deployment('db'),
        resourceSet(
          'set',
          { dependsOn: [{ ...entry, ready: true, readyExpr }] },
          waiting("apps/v1/Deployment/ns/db not ready: expression 'x'"),
        ),
      ]);
    expect(withExpression('status.replicas == 1').causes).toEqual([]);
    expect(withExpression('status.replicas == 2').cause).toMatchObject({
      nodes: [DEPLOYMENT('db')],
      evidence: expect.arrayContaining([expect.stringContaining('status.replicas is 1')]),
    });
  });

  it('is blocked by a named provider that is missing, but not by one that fails', () => {
    const spec = { inputsFrom: [{ name: 'prs' }] };
    const stalled = {
      conditions: [
        condition(
          'Ready',
          'False',
          'BuildFailed',
          'failed to compute inputs: failed to get provider ns/prs: ResourceSetInputProvider.fluxcd.controlplane.io "prs" not found',
        ),
      ],
    };
    expect(live([resourceSet('set', spec, stalled)]).causes).toEqual(['ResourceSetInputProvider/ns/prs needs-action']);
    const provider = object(
      'fluxcd.controlplane.io/v1',
      'ResourceSetInputProvider',
      'prs',
      {},
      { conditions: [condition('Ready', 'False', 'ReconciliationFailed', 'no')] },
    );
    expect(live([resourceSet('set', spec), provider]).node('ResourceSet/ns/set')).toMatchObject({
      state: 'ready',
      atRisk: ['ResourceSetInputProvider/ns/prs'],
    });
  });

  it('with wait leads to what it applied, and is suspended by annotation', () => {
    const db = deployment('db', false);
    const failed = {
      conditions: [
        condition(
          'Ready',
          'False',
          'ReconciliationFailed',
          "reconciliation failed: timeout waiting for: [Deployment/ns/db status: 'InProgress']",
        ),
      ],
      ...inventory(db),
    };
    expect(live([db, resourceSet('set', { wait: true }, failed)]).causes).toEqual([`${DEPLOYMENT('db')} needs-action`]);
    expect(
      live([resourceSet('set', {}, failed, { annotations: { 'fluxcd.controlplane.io/reconcile': 'disabled' } })]).node(
        'ResourceSet/ns/set',
      ).state,
    ).toBe('suspended');
  });
});

describe('a Terraform', () => {
  const TF = 'Terraform.infra.contrib.fluxcd.io/ns/net';
  const app = terraform('app', on('net'), waitingFor('ns/net'));

  it('that awaits approval needs a person', () => {
    const planned = {
      conditions: [
        condition(
          'Ready',
          'Unknown',
          'TerraformPlannedWithChanges',
          'Plan generated: set approvePlan: "plan-main-abc" to approve this plan.',
        ),
      ],
    };
    const { causes, cause } = live([terraform('net', {}, planned), app]);
    expect(causes).toEqual([`${TF} needs-action`]);
    expect(cause.fix).toContain('approvePlan: plan-main-abc');
  });

  it('must have applied or planned the revision of a shared source', () => {
    const newer = git('repo', {}, withArtifact(READY, NEXT_REVISION));
    expect(live([newer, terraform('net', {}), app]).causes).toEqual([`${TF} self-heals`]);
    expect(live([newer, terraform('net', {}, applied({ lastPlannedRevision: NEXT_REVISION })), app]).causes).toEqual(
      [],
    );
  });
});

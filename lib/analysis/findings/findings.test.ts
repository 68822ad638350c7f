import fs from 'node:fs';
import { load, loadAll } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { analyseObjects, caseObjects, caseReport } from '@/test/support/cases';
import {
  applied,
  checks,
  deployment,
  git,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  notReady,
  object,
  on,
  READY,
  running,
  waitingFor,
} from '@/test/support/objects';
import { FINDING_TITLES } from '../../report/finding-titles';

const CRD = '_things.example.io_apiextensions.k8s.io_CustomResourceDefinition';
const THING = 'ns_t_example.io_Thing';
const yamlOf = (finding) => finding.parts.fix.flatMap(({ yaml }) => (yaml ? loadAll(yaml) : []));

describe('cycle', () => {
  it('stands while its members are still Ready', () => {
    expect(live([ks('a', on('b')), ks('b', on('a'))]).findings).toEqual([`error cycle ${KS('b')}`]);
  });

  it('is not a root that applies itself, its source and its variables, and waits for them', () => {
    const root = ks('root', { wait: true, postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } });
    root.status = applied(inventory(root, git(), 'ns_vars__Secret'));
    expect(live([root]).findings).toEqual([]);
  });

  it('is not a child that depends on a parent which does not wait', () => {
    const child = ks('child', on('parent'));
    expect(live([child, ks('parent', {}, applied(inventory(child)))]).findings).toEqual([]);
  });

  it('over an input is only a note where the cluster has got past it', () => {
    const [a, b] = [
      ks('a', { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } }),
      ks('b', on('a'), applied(inventory('ns_vars__Secret'))),
    ];
    expect(live([a, b, ks('root', {}, applied(inventory(a, b)))]).findings).toContain(`info cycle ${KS('b')}`);
  });
});

describe('making a Kustomization wait for a HelmRelease', () => {
  const app = ks('app', on('db'), waitingFor('ns/db', 'not found: no'));

  it('goes through the Kustomization that applies the release, which must check it', () => {
    const [finding] = live([app, hr('db'), ks('infra', {}, applied(inventory(hr('db'))))]).report.findings;
    expect(yamlOf(finding)).toEqual([{ spec: on('infra') }, { spec: checks(hr('db')) }]);
  });

  it('needs a Kustomization of its own where the same parent applies both', () => {
    expect(live([app, hr('db'), ks('root', {}, applied(inventory(hr('db'), app)))]).report.findings[0].fix).toContain(
      'in a Kustomization of its own',
    );
  });

  it('is a matter of the namespace where the name is right', () => {
    expect(yamlOf(live([app, ks('other/db')]).report.findings[0])).toEqual([
      { spec: { dependsOn: [{ name: 'db', namespace: 'other' }] } },
    ]);
  });
});

describe('vacuous-health-check', () => {
  it.each([
    ['workspace-false-green', 'Kustomization'],
    ['workspace-in-chart', 'HelmRelease'],
  ])('in %s offers an expression that, pasted in, ends the finding and tells the runs apart', (name, kind) => {
    const { spec } = load(
      caseReport(name).findings.find(({ code }) => code === 'vacuous-health-check').parts.fix[0].yaml,
    );
    const stateWhen = (runStatus) => {
      const objects = caseObjects(name);
      Object.assign(objects.find((each) => each.kind === kind && each.metadata.name === 'infra').spec, spec);
      objects.find((each) => each.kind === 'Workspace').status.runStatus = runStatus;
      const { report } = analyseObjects(objects);
      expect(report.findings.map(({ code }) => code)).not.toContain('vacuous-health-check');
      return report.nodes.find((node) => node.kind === 'Workspace').state;
    };
    expect(['applying', 'applied', 'errored'].map(stateWhen)).toEqual(['progressing', 'ready', 'failed']);
  });

  const workspace = object(
    'app.terraform.io/v1alpha2',
    'Workspace',
    'w',
    {},
    { observedGeneration: 1, runStatus: { status: 'errored' } },
  );

  it('reads the newer Workspace, whose errored run puts its Ready owner at risk', () => {
    const { report, node } = live([workspace, ks('a', checks(workspace))]);
    expect(report.findings[0].fix).toContain('status.runStatus.status in');
    expect(node(KS('a')).atRisk).toEqual(['Workspace.app.terraform.io/ns/w']);
  });

  it('offers only what the installed Flux supports', () => {
    const labelled = {
      ...workspace,
      metadata: {
        ...workspace.metadata,
        labels: { 'helm.toolkit.fluxcd.io/name': 'a', 'helm.toolkit.fluxcd.io/namespace': 'ns' },
      },
    };
    const fixOn = (apiVersion) => live([labelled, { ...hr('a', {}, READY), apiVersion }]).report.findings[0].fix;
    expect(fixOn('helm.toolkit.fluxcd.io/v2')).toMatch(
      /Check the resource from a Kustomization.*healthChecks.*healthCheckExprs/s,
    );
    expect(fixOn('helm.toolkit.fluxcd.io/v2beta1')).not.toContain('healthCheckExprs:');
  });

  it('covers a release that was created suspended, but not a resource with nothing to say', () => {
    const dormant = hr('db', { suspend: true }, { observedGeneration: 1 });
    const plain = object('example.io/v1', 'Thing', 't', {});
    expect(live([dormant, ks('a', checks(dormant))]).findings).toEqual([`warning vacuous-health-check ${KS('a')}`]);
    expect(live([plain, ks('a', checks(plain))]).findings).toEqual([]);
  });
});

describe('a custom resource and its CRD', () => {
  const operator = hr('op', {}, { ...READY, ...inventory(CRD) });
  const findingsWith = (spec) =>
    live([operator, ks('ops', spec, applied(inventory(operator))), ks('app', on('ops'), applied(inventory(THING)))])
      .findings;

  it('are ordered only if the dependency waits for the release', () => {
    expect(findingsWith({ wait: true })).toEqual([]);
    expect(findingsWith({})).toEqual([
      `warning undeclared-dependency ${KS('app')}`,
      `info ungated-dependency ${KS('ops')}`,
    ]);
  });

  it('in one Kustomization work only because the CRD is there already', () => {
    expect(live([operator, ks('a', {}, applied(inventory(operator, THING)))]).findings).toEqual([
      `warning missing-crd ${KS('a')}`,
    ]);
    expect(live([ks('a', {}, applied(inventory(CRD, THING)))]).findings).toEqual([]);
  });
});

describe('the others', () => {
  it('undeclared-dependency, for an input', () => {
    const objects = (spec) => [
      hr('app', { valuesFrom: [{ kind: 'Secret', name: 'v' }] }),
      ks('keys', {}, applied(inventory('ns_v__Secret'))),
      ks('apps', spec, applied(inventory(hr('app')))),
    ];
    expect(live(objects({})).findings).toEqual([`warning undeclared-dependency ${HR('app')}`]);
    expect(live(objects(on('keys'))).findings).toEqual([]);
  });

  it('ignored-health-checks', () => {
    expect(live([ks('a', { wait: true, ...checks(deployment('db')) })]).findings).toEqual([
      `warning ignored-health-checks ${KS('a')}`,
    ]);
  });

  it('order-bypassed', () => {
    const child = ks('child', on('first'), applied(inventory(deployment('db'))));
    expect(live([child, ks('first'), ks('root', {}, applied(inventory(child, deployment('db'))))]).findings).toContain(
      `warning order-bypassed ${KS('root')}`,
    );
  });

  it('multiple-owners, but not across clusters', () => {
    const owner = (name, spec) => ks(name, spec, applied(inventory(deployment('db'))));
    expect(live([owner('a'), owner('b')]).findings).toEqual([`warning multiple-owners ${KS('a')}`]);
    expect(live([owner('a'), owner('b', { kubeConfig: { secretRef: { name: 'edge' } } })]).findings).toEqual([]);
  });

  it('stale-source, when suspended', () => {
    expect(live([git('repo', { suspend: true }), ks('a')]).report.findings).toMatchObject([
      { code: 'stale-source', fix: expect.stringContaining('flux resume source git repo -n ns') },
    ]);
    expect(live([git('repo', { suspend: true }), ks('a', {}, running())]).findings).toEqual([]);
  });

  it('unsubstituted-variable', () => {
    const child = ks(
      'child',
      {},
      notReady('BuildFailed', 'post build failed: variable not set (strict mode): "domain"'),
    );
    expect(
      live([child, ks('root', { postBuild: { substitute: { domain: 'x' } } }, applied(inventory(child)))]).findings,
    ).toEqual([`warning unsubstituted-variable ${KS('child')}`]);
  });

  it('removed-api, where Git has an old version and the cluster a newer one', () => {
    const old = { ...hr('db'), apiVersion: 'helm.toolkit.fluxcd.io/v2beta1' };
    const applier = ks('a', {}, applied(inventory(old)));
    expect(live([applier, hr('db')]).findings).toEqual([`warning removed-api ${KS('a')}`]);
    expect(live([applier, old]).findings).toEqual([]);
    const refused = ks(
      'a',
      {},
      notReady('ReconciliationFailed', 'no matches for kind "HelmRelease" in version "helm.toolkit.fluxcd.io/v2beta1"'),
    );
    expect(live([refused]).findings).toEqual([`warning removed-api ${KS('a')}`]);
  });
});

it('every code has its section in the manual', () => {
  const headings = fs
    .readFileSync(new URL('../../../docs/findings.md', import.meta.url), 'utf8')
    .match(/(?<=^## )[a-z-]+$/gm);
  expect(headings.sort()).toEqual(Object.keys(FINDING_TITLES).sort());
});

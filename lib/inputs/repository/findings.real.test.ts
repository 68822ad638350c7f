import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { caseExpectation, caseNames, casePath } from '@/test/support/cases';
import {
  bootstrap,
  configMap,
  crd,
  dependsOn,
  folderOf,
  gitRepository,
  kustomization,
  manifest,
  release,
} from '@/test/support/checkout';
import { expectReport } from '@/test/support/expectations';
import { readCheckout, reportOf, withKustomize } from '@/test/support/read-checkout';
import { openDump } from '../dump/open-dump';
import { withRepository } from './with-repository';

const id = (name: string) => `Kustomization/flux-system/${name}`;
const alarms = ({ findings }) =>
  findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, code, nodes }) => `${severity} ${code} ${nodes[0].split('/').at(-1)}`);
const cluster = (kustomizations, files = {}, root = {}) => ({
  ...bootstrap('clusters/prod', {}, root),
  'clusters/prod/all.yaml': kustomizations,
  ...files,
});
const widget = manifest('example.io/v1', 'Widget', 'one');
const available = withKustomize();

describe.skipIf(!available)('the recorded repositories', () => {
  test.each(caseNames.filter((name) => caseExpectation(name).repo))('%s', async (name) => {
    const { report } = await readCheckout(casePath(name, 'repo'));
    expectReport(report, caseExpectation(name).repo);
    for (const finding of report.findings)
      expect(finding.location).toEqual({ file: expect.stringMatching(/\.ya?ml$/), line: expect.any(Number) });
  });

  test('those whose fault is not in the files have no error', async () => {
    for (const name of caseNames.filter((each) => !caseExpectation(each).repo && each !== 'chart-not-found')) {
      const { report } = await readCheckout(casePath(name, 'repo'));
      expect(
        alarms(report).filter((alarm) => alarm.startsWith('error')),
        name,
      ).toEqual([]);
    }
  });

  test('a chart that is not in the checkout does not build', async () => {
    expect(alarms((await readCheckout(casePath('chart-not-found', 'repo'))).report)).toEqual([
      'error build-failed redis',
    ]);
  });

  test('the kustomization.yaml that order-bypassed offers does mend it', async () => {
    const repo = folderOf({});
    cpSync(casePath('parent-bypasses-order', 'repo'), repo, { recursive: true });
    const [{ parts }] = (await readCheckout(repo)).findings;
    writeFileSync(path.join(repo, 'cluster/kustomization.yaml'), parts.fix[0].yaml);
    expect(alarms((await readCheckout(repo)).report)).toEqual(['warning ignored-health-checks infrastructure']);
  });
});

describe.skipIf(!available)('faults that real repositories had', () => {
  test("a dependsOn is in the dependent's namespace, which a parent's kustomization may have changed", async () => {
    const { report } = await readCheckout(
      cluster([kustomization('stores', './empty'), kustomization('apps', './apps')], {
        'apps/kustomization.yaml': { namespace: 'media', resources: ['ks.yaml'] },
        'apps/ks.yaml': [release('player', 'remote'), kustomization('player', './empty', dependsOn('stores'))],
        'empty/.gitkeep': '',
      }),
    );
    expect(report.findings).toMatchObject([
      {
        severity: 'error',
        code: 'dangling-dependency',
        nodes: ['Kustomization/media/player', 'Kustomization/media/stores', id('stores')],
        location: { file: 'apps/ks.yaml', line: 25 },
      },
    ]);
  });

  test("a Kustomization names a release, and Flux's own manifests or a remote CRD file are no excuse", async () => {
    const manifests = manifest('source.toolkit.fluxcd.io/v1', 'OCIRepository', 'flux', {
      spec: { url: 'oci://registry.example/fluxcd/flux-manifests' },
    });
    const { report } = await readCheckout(
      cluster(
        [
          manifests,
          kustomization('flux', './', { sourceRef: { kind: 'OCIRepository', name: 'flux' } }),
          release('ceph', 'remote'),
          kustomization('books', './books', dependsOn('ceph')),
        ],
        { 'books/kustomization.yaml': { resources: ['https://files.example/crd.yaml'] } },
      ),
    );
    expect(alarms(report)).toEqual(['error dangling-dependency books']);
  });

  test('the generator of an artifact waits for what is built from it', async () => {
    const generator = manifest('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'split', {
      spec: {
        sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }],
        artifacts: [{ name: 'cut', copy: [{ from: '@repo/sources/**', to: '@artifact/' }] }],
      },
    });
    const { report } = await readCheckout(
      cluster(
        [
          kustomization('generators', './generators', dependsOn('sources')),
          kustomization('sources', './', { sourceRef: { kind: 'ExternalArtifact', name: 'cut' } }),
        ],
        {
          'generators/split.yaml': generator,
          'sources/a.yaml': configMap('a'),
        },
      ),
    );
    expect(alarms(report)).toEqual(['error cycle generators']);
    expect(report.findings[0].nodes.toSorted()).toEqual([
      'ArtifactGenerator/flux-system/split',
      'ExternalArtifact/flux-system/cut',
      id('generators'),
      id('sources'),
    ]);
  });
});

describe.skipIf(!available)('no false alarm', () => {
  const seeded = {
    postBuild: {
      substituteFrom: [
        { kind: 'ConfigMap', name: 'settings' },
        { kind: 'Secret', name: 'keys' },
      ],
    },
  };
  const inherit = { postBuild: { substitute: { domain: 'shop.example' } } };
  const uses = (host, metadata = {}) => ({
    'web/a.yaml': { ...configMap('a', { host }), metadata: { name: 'a', namespace: 'flux-system', ...metadata } },
  });
  const web = (spec = {}) => [kustomization('web', './web', spec)];

  test.each(
    Object.entries({
      'a root that substitutes from what it applies': cluster(
        [configMap('settings', { a: 'b' }), manifest('v1', 'Secret', 'keys')],
        {},
        seeded,
      ),
      'a kind that a remote chart might install': cluster([release('operator', 'remote'), ...web()], {
        'web/a.yaml': widget,
      }),
      'children of a suspended parent': cluster([kustomization('later', './later', { suspend: true })], {
        'later/web.yaml': web(dependsOn('later')),
        ...uses('a'),
      }),
      'two releases of one chart': cluster([release('a', './chart'), release('b', './chart')], {
        'chart/Chart.yaml': { name: 'c' },
        'chart/crds/w.yaml': crd('Widget'),
      }),
      'a dependency in a repository that is not at hand': cluster(
        [
          gitRepository('team', { url: 'https://git.example.com/team' }),
          kustomization('team', './', { sourceRef: { kind: 'GitRepository', name: 'team' } }),
          ...web(dependsOn('team-db')),
        ],
        uses('a'),
      ),
      'a variable that no parent defines': cluster(web(), uses('${HOME}'), inherit),
      'an escaped variable': cluster(web(), uses('$${domain}'), inherit),
      'an object that opts out of substitution': cluster(
        web(),
        uses('${domain}', { labels: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } }),
        inherit,
      ),
      'a variable that the parent hands down': cluster(
        web({ postBuild: { substitute: { domain: '${domain}' } } }),
        uses('${domain}'),
        inherit,
      ),
      'a variable that may come from outside Git': cluster(web(seeded), uses('${domain}'), inherit),
    }),
  )('for %s', async (_, files) => {
    expect(alarms((await readCheckout(files)).report)).toEqual([]);
  });

  test('but a default is not applied where there is no variable at all', async () => {
    expect(alarms((await readCheckout(cluster(web(), uses('${domain:=a}'), inherit))).report)).toEqual([
      'warning unsubstituted-variable web',
    ]);
  });

  test.each(
    Object.entries({
      'a CRD that is installed outside Flux': cluster(web(), { 'web/a.yaml': widget }),
      'a Kustomization that renders itself': cluster([kustomization('apps', './apps')], {
        'apps/web/ks.yaml': kustomization('web', './apps/web', dependsOn('apps')),
      }),
    }),
  )('and no error for %s', async (_, files) => {
    expect(alarms((await readCheckout(files)).report).join()).not.toMatch(/error|order-bypassed/);
  });

  test('what could not be read is unknown, with the reason', async () => {
    const { report } = await readCheckout(
      cluster([kustomization('team', './', { sourceRef: { kind: 'OCIRepository', name: 'team' } })]),
    );
    expect(report.nodes.find((node) => node.id === id('team'))).toMatchObject({
      state: 'unknown',
      message: expect.stringContaining('--source'),
    });
  });
});

describe.skipIf(!available)('a checkout beside a cluster', () => {
  const explained = async (dump, repo) => reportOf((await withRepository(await openDump([dump]), { repo })).observe());

  test('explains the failure, and leaves the states as they are', async () => {
    const dump = casePath('parent-bypasses-order');
    const [alone, both] = [
      reportOf((await openDump([dump])).observe()),
      await explained(dump, casePath('parent-bypasses-order', 'repo')),
    ];
    expect(both.findings.find(({ code }) => code === 'order-bypassed').fix).toContain(
      'resources:\n  - apps.yaml\n  - flux-system\n  - infrastructure.yml',
    );
    expect(both.nodes.map((node) => [node.id, node.state])).toEqual(alone.nodes.map((node) => [node.id, node.state]));
    expect(both.nodes.every(({ location }) => location)).toBe(true);
  });

  test('says that it was not checked when none of its clusters is this one', async () => {
    const beside = async (repo) => withRepository(await openDump([casePath('healthy')]), { repo });
    const others = folderOf({ ...bootstrap('clusters/north'), ...bootstrap('clusters/south') });
    expect((await beside(others)).caveat()).toContain('The checkout was not checked');
    expect((await beside(casePath('healthy', 'repo'))).caveat()).toBeUndefined();
  });

  test('is that of the cluster whose entry path is applied, and claims nothing that the cluster disproves', async () => {
    const repo = folderOf({
      ...cluster([kustomization('new', './empty', dependsOn('apps', 'typo'))], { 'empty/.gitkeep': '' }),
      ...bootstrap('clusters/test'),
      'clusters/test/broken.yaml': kustomization('broken', './nowhere'),
    });
    const report = await explained(casePath('healthy'), repo);
    expect(report.findings.filter(({ severity }) => severity === 'error')).toMatchObject([
      { nodes: [id('new'), id('typo')] },
    ]);
  });

  test('keeps what else the input offers', async () => {
    const input = {
      ...(await openDump([casePath('healthy')])),
      reviewAccess() {
        return this.name;
      },
    };
    expect((await withRepository(input, { repo: casePath('healthy', 'repo') })).reviewAccess()).toBe('cluster');
  });

  test('what could not be read excuses a dangling dependsOn only as far as it may declare the target', async () => {
    const severityBeside = async (base, files = {}) => {
      const { report } = await readCheckout(
        cluster([kustomization('web', './web', dependsOn('db')), kustomization('other', './other')], {
          'web/a.yaml': configMap('a'),
          'other/kustomization.yaml': { resources: [base] },
          ...files,
        }),
      );
      return report.findings.find(({ code }) => code === 'dangling-dependency').severity;
    };
    expect(await severityBeside('https://example.com/releases/download/v1/install.yaml')).toBe('error');
    expect(await severityBeside('https://git.example.com/platform//base')).toBe('warning');
    expect(await severityBeside('https://git.example.com/platform//db')).toBe('info');
    expect(await severityBeside('absent.yaml', { 'other/db.yaml': kustomization('db', './web') })).toBe('info');
  });

  test('an unset variable fails the build where Flux is strict and all variables are known', async () => {
    const alarmsWith = async (version, postBuild = {}) => {
      const flux = manifest('fluxcd.controlplane.io/v1', 'FluxInstance', 'flux', {
        spec: { distribution: { version } },
      });
      const apps = kustomization('apps', './apps', { postBuild: { substitute: { a: '1' }, ...postBuild } });
      return alarms(
        (await readCheckout(cluster([flux, apps], { 'apps/a.yaml': configMap('a', { b: '${b}' }) }))).report,
      );
    };
    expect(await alarmsWith('2.9.x')).toEqual(['error build-failed apps']);
    expect(await alarmsWith('2.x')).toEqual(['warning unsubstituted-variable apps']);
    expect(await alarmsWith('2.8.x')).toEqual([]);
    expect(await alarmsWith('2.9.x', { substituteFrom: [{ kind: 'Secret', name: 'made-by-hand' }] })).toEqual([]);
  });

  test('an unset variable is only a note where a webhook may add it', async () => {
    const webhook = manifest('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'variables', {
      webhooks: [{ rules: [{ apiGroups: ['kustomize.toolkit.fluxcd.io'] }] }],
    });
    const apps = kustomization('apps', './apps', { postBuild: { substitute: { a: '1' } } });
    const { findings } = await readCheckout(cluster([webhook, apps], { 'apps/a.yaml': configMap('a', { b: '${b}' }) }));
    expect(findings).toMatchObject([{ severity: 'info', message: expect.stringContaining('at admission') }]);
  });

  test('the advice on a config file that Flux takes for a manifest works, and leaves its exclusions on', async () => {
    const top = { ...bootstrap('.'), '.github/workflows/ci.yaml': { on: 'push' } };
    const { findings } = await readCheckout({ ...top, '.holdup.yaml': { accept: [] } });
    expect(findings).toMatchObject([
      { code: 'build-failed', fix: expect.stringContaining('Rename it to holdup.conf') },
    ]);
    expect((await readCheckout({ ...top, 'holdup.conf': { accept: [] } })).findings).toEqual([]);
  });
});

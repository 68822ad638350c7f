import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { configMap, folderOf, kustomization, manifest, release } from '@/test/support/checkout';
import { APPS, namesApplied, readCheckout, withApps, withKustomize } from '@/test/support/read-checkout';
import { hasTools, toolPath } from '@/test/support/tools';

describe.skipIf(!withKustomize())('a path', () => {
  test('without a kustomization file is scanned as Flux scans it', async () => {
    const read = await readCheckout(
      withApps({
        'apps/a.yml': configMap('a'),
        'apps/.hidden/deep/b.yaml': configMap('b'),
        'apps/empty.yaml': '# Nothing yet.\n',
        'apps/upper.YAML': configMap('upper'),
        'apps/data.json': JSON.stringify(configMap('json')),
        'apps/.sops.yaml': { creation_rules: [] },
        'apps/listed/Kustomization': { resources: ['c.yaml'] },
        'apps/listed/c.yaml': configMap('c'),
        'apps/listed/unlisted.yaml': configMap('unlisted'),
      }),
    );
    expect(namesApplied(read)).toEqual(['a', 'b', 'c']);
  });

  test.each([
    [
      'only forgiven by Flux',
      {
        'apps/kustomization.yaml':
          'resources: []\nowner: ops\nimages: [{name: web, newTag: 1.25}]\nlabels: [{pairs: {v: 1}, includeSelectors: true}]\n',
      },
    ],
    ['an empty folder', { 'apps/.gitkeep': '' }],
    ['a list with nothing in it', { 'apps/kustomization.yaml': 'resources:\n# - later.yaml\n' }],
  ])('builds when it is %s', async (_, files) => {
    const { applies, findings } = await readCheckout(withApps(files));
    expect([applies[APPS], findings]).toEqual([[], []]);
  });

  test("is filtered by nested .sourceignore files, then by the source's ignore", async () => {
    const files = Object.fromEntries(
      ['a', 'b', 'keep', 'sub/c', 'sub/d'].map((name) => [`apps/${name}.yaml`, configMap(name.replace('/', '-'))]),
    );
    const ignores = {
      '.sourceignore': '/*\n!/clusters\n!/apps/sub\n!/apps/*.yaml\nkeep.yaml\n',
      'apps/sub/.sourceignore': '/d.yaml\n',
    };
    const read = await readCheckout(withApps({ ...files, ...ignores }, {}, { ignore: 'b.yaml\n!keep.yaml\n' }));
    expect(namesApplied(read)).toEqual(['a', 'keep', 'sub-c']);
  });

  test.skipIf(!hasTools('git'))('does not take in what Git ignores', async () => {
    const repo = folderOf(
      withApps({ '.gitignore': '*.local.yaml\n', 'apps/a.yaml': configMap('a'), 'apps/my.local.yaml': 'token: 1\n' }),
    );
    execFileSync(toolPath('git'), ['init', '-q', repo]);
    expect(namesApplied(await readCheckout(repo))).toEqual(['a']);
  });

  test("takes the spec's namespace, prefix, components and patches, and reads files above it", async () => {
    const spec = {
      targetNamespace: 'shop',
      namePrefix: 'eu-',
      components: ['../extras', '../absent'],
      ignoreMissingComponents: true,
      patches: [{ patch: JSON.stringify({ $patch: 'delete', ...configMap('gone') }), target: { name: 'gone' } }],
    };
    const { applies } = await readCheckout(
      withApps(
        {
          'apps/kustomization.yaml':
            'namespace: other\nnamePrefix: us-\ngeneratorOptions: {disableNameSuffixHash: yes}\nresources: [../shared.yaml]\n',
          'shared.yaml': [configMap('a'), configMap('gone'), manifest('cert-manager.io/v1', 'ClusterIssuer', 'ca')],
          'extras/kustomization.yaml': {
            apiVersion: 'kustomize.config.k8s.io/v1alpha1',
            kind: 'Component',
            resources: ['b.yaml'],
          },
          'extras/b.yaml': configMap('b'),
        },
        spec,
      ),
    );
    expect(applies[APPS].toSorted()).toEqual([
      'ClusterIssuer.cert-manager.io/eu-ca',
      'ConfigMap/shop/eu-a',
      'ConfigMap/shop/eu-b',
    ]);
  });

  test("lets a parent's patch rewrite every child, and takes no patch file for a Kustomization", async () => {
    const patch = JSON.stringify({ ...kustomization('any', ''), spec: { wait: true } });
    const read = await readCheckout(
      withApps(
        {
          'apps/kustomization.yaml': {
            resources: ['web.yaml'],
            patches: [{ path: 'patch.yaml', target: { kind: 'Kustomization' } }],
          },
          'apps/web.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: &app web, namespace: flux-system}
spec:
  <<: {path: ./web, wait: false}
  targetNamespace: *app
  sourceRef: {kind: GitRepository, name: flux-system}
`,
          'apps/patch.yaml': { ...kustomization('not-used', ''), spec: { interval: '1h' } },
          'web/a.yaml': configMap('a'),
        },
        { patches: [{ patch, target: { kind: 'Kustomization' } }] },
      ),
    );
    expect(read.object('Kustomization/flux-system/web').spec).toMatchObject({ wait: true, interval: '1h' });
    expect(read.applies['Kustomization/flux-system/web']).toEqual(['ConfigMap/web/a']);
    expect(read.object('Kustomization/flux-system/not-used')).toBeUndefined();
  });

  test.each([
    [
      'YAML that is not Kubernetes',
      { 'apps/values.yaml': 'replicas: 2\n' },
      /values.yaml.*missing/,
      'apps/values.yaml',
      1,
    ],
    [
      'broken YAML',
      {
        'apps/sub/kustomization.yaml': { resources: ['a.yaml'] },
        'apps/sub/a.yaml': 'kind: A\nmetadata:\n\tname: a\n',
      },
      /a.yaml.*line 3/,
      'apps/sub/a.yaml',
      3,
    ],
    [
      'a broken kustomization',
      { 'apps/kustomization.yaml': 'resources:\n- a\n b: [\n' },
      /not valid YAML/,
      'apps/kustomization.yaml',
      3,
    ],
    [
      'an object twice',
      { 'apps/a.yaml': configMap('a'), 'apps/b.yaml': configMap('a') },
      /already registered id/,
      'apps/b.yaml',
      1,
    ],
    [
      'an ignored file',
      {
        '.sourceignore': 'apps/a.yaml',
        'apps/kustomization.yaml': '# a.yaml\nresources:\n- a.yaml\n',
        'apps/a.yaml': configMap('a'),
      },
      /ignore rules/,
      'apps/kustomization.yaml',
      3,
    ],
    [
      'a base with no kustomization',
      { 'apps/kustomization.yaml': { resources: ['../base'] }, 'base/a.yaml': configMap('a') },
      /no kustomization file/,
      'apps/kustomization.yaml',
      2,
    ],
    [
      'a base that takes itself in',
      { 'apps/kustomization.yaml': { resources: ['.'] } },
      /cycle/,
      'clusters/prod/apps.yaml',
      7,
    ],
  ])('fails on %s, and stops no other', async (_, files, message, file, line) => {
    const read = await readCheckout(
      withApps({
        ...files,
        'clusters/prod/good.yaml': kustomization('good', './good'),
        'good/a.yaml': configMap('good'),
      }),
    );
    expect(read.findings).toMatchObject([
      { code: 'build-failed', nodes: [APPS], message: expect.stringMatching(message), location: { file, line } },
    ]);
    expect(read.findings[0].message).not.toContain('holdup-');
    expect(namesApplied(read, 'Kustomization/flux-system/good')).toEqual(['good']);
  });

  test("merges a workload's containers by name, whether or not releases are patched too", async () => {
    const deployment = (containers) =>
      manifest('apps/v1', 'Deployment', 'web', { spec: { template: { spec: { containers } } } });
    const onRelease = {
      target: { kind: 'HelmRelease' },
      patch: JSON.stringify({ ...release('any', 'x'), spec: { timeout: '9m' } }),
    };
    const onWorkload = {
      target: { kind: 'Deployment' },
      patch: JSON.stringify(deployment([{ name: 'b', image: 'b:2' }])),
    };
    const files = {
      'apps/all.yaml': [
        release('web', 'remote'),
        deployment([
          { name: 'a', image: 'a:1' },
          { name: 'b', image: 'b:1' },
        ]),
      ],
    };
    for (const [patches, images] of [
      [[onRelease], ['a:1', 'b:1']],
      [
        [onRelease, onWorkload],
        ['a:1', 'b:2'],
      ],
    ]) {
      const { object } = await readCheckout(withApps(files, { patches, targetNamespace: 'shop' }));
      expect(object('HelmRelease/shop/web').spec).toMatchObject({
        timeout: '9m',
        chart: { spec: { chart: 'remote' } },
      });
      expect(
        JSON.stringify(object('Deployment.apps/shop/web'))
          .match(/[ab]:\d/g)
          .sort(),
      ).toEqual(images);
    }
  });

  test('that applies itself under ever new names comes to an end', async () => {
    const { unresolved } = await readCheckout(
      withApps(
        {
          'apps/again.yaml': kustomization('again', './apps', {
            namePrefix: '${p}x-',
            postBuild: { substitute: { p: '${p}x' } },
          }),
        },
        { postBuild: { substitute: { p: 'a' } } },
      ),
    );
    expect(Object.values(unresolved)).toEqual([expect.stringContaining('endless loop')]);
  });
});

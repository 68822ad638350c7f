import { describe, expect, test } from 'vitest';
import {
  bootstrap,
  configMap,
  folderOf,
  gitRepository,
  kustomization,
  manifest,
  release,
} from '@/test/support/checkout';
import { APPS, namesApplied, readCheckout, withApps, withKustomize } from '@/test/support/read-checkout';

describe.skipIf(!withKustomize())('sources', () => {
  const from = (name, kind = 'GitRepository') => ({ sourceRef: { kind, name } });

  test('another name for the same repository is the checkout, but another branch is not', async () => {
    const { applies, unresolved } = await readCheckout({
      ...withApps({ 'apps/a.yaml': configMap('a') }, from('ssh')),
      'clusters/prod/more.yaml': [
        gitRepository('ssh', { url: 'ssh://git@git.example.com/platform/fleet.git' }),
        gitRepository('team', { ref: { branch: 'team' } }),
        kustomization('team', './only-there', from('team')),
      ],
    });
    expect(applies[APPS]).toEqual(['ConfigMap/flux-system/a']);
    expect(unresolved).toEqual({ 'Kustomization/flux-system/team': expect.stringContaining('--source team=DIR') });
  });

  test('--source maps one to its checkout, also where it is included', async () => {
    const files = {
      ...withApps({}, {}, { include: [{ repository: { name: 'team' }, fromPath: 'deploy', toPath: 'apps' }] }),
      'clusters/prod/team.yaml': [
        gitRepository('team', { url: 'https://git.example.com/team' }),
        kustomization('team', './deploy', from('team')),
      ],
    };
    const without = await readCheckout(files);
    expect([Object.keys(without.unresolved), without.findings]).toEqual([[APPS, 'Kustomization/flux-system/team'], []]);
    const team = folderOf({ 'deploy/web.yaml': release('web', 'nginx') });
    const read = await readCheckout(files, {
      source: new Map([
        ['team', team],
        ['tema', team],
      ]),
    });
    expect([namesApplied(read), namesApplied(read, 'Kustomization/flux-system/team')]).toEqual([['web'], ['web']]);
    expect(read.locations['HelmRelease/flux-system/web'].file).toMatch(/^\.\.\/.*\/deploy\/web.yaml$/);
    expect(read.notes).toEqual([expect.stringContaining('tema')]);
  });

  test('a submodule that is not checked out is unresolved', async () => {
    const read = await readCheckout(withApps({ '.gitmodules': '[submodule "apps"]\n\tpath = apps\n' }));
    expect([read.unresolved[APPS], read.findings]).toEqual([expect.stringContaining('submodule'), []]);
  });

  const generated = (copy, spec) =>
    readCheckout({
      ...bootstrap(),
      'clusters/prod/apps.yaml': [
        kustomization('apps', '', { ...from('cut', 'ExternalArtifact'), ...spec }),
        manifest('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'split', {
          spec: {
            sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }],
            artifacts: [{ name: 'cut', copy }],
          },
        }),
      ],
      'apps/base/web.yaml': release('web', 'nginx'),
      'apps/base/test.yaml': configMap('test'),
      'apps/prod/kustomization.yaml': { resources: ['../base/web.yaml'] },
    });

  test.each([
    [[{ from: '@repo/apps/**', to: '@artifact/' }], './prod'],
    [[{ from: '@repo/apps/base/**', to: '@artifact/x/', exclude: ['**/test.yaml'] }], './x'],
    [
      [
        { from: '@repo/apps/base', to: '@artifact/x/' },
        { from: '@repo/apps/prod/', to: '@artifact/x' },
      ],
      './x/prod',
    ],
    [[{ from: '@repo/apps/*/w*.yaml', to: '@artifact/' }], './apps/base'],
    [[{ from: '@repo/apps/base/web.yaml', to: '@artifact/x/renamed.yaml' }], './x'],
  ])('an ExternalArtifact is cut from the checkout by %j', async (copy, path) => {
    const read = await generated(copy, { path });
    expect(namesApplied(read)).toEqual(['web']);
    expect(read.locations['HelmRelease/flux-system/web']).toEqual({ file: 'apps/base/web.yaml', line: 1 });
    expect(read.object('ExternalArtifact/flux-system/cut').spec.sourceRef.name).toBe('split');
  });

  test('one whose copy operations are malformed is unresolved', async () => {
    const read = await generated(['@repo/apps/** @artifact/'], { path: './prod' });
    expect([read.unresolved[APPS], read.findings]).toEqual([expect.stringContaining('copy operation'), []]);
  });

  test("what goes to a remote cluster is not taken for this one's", async () => {
    const read = await readCheckout(
      withApps({ 'apps/web.yaml': release('web', 'nginx') }, { kubeConfig: { secretRef: { name: 'edge' } } }),
    );
    expect([read.applies[APPS], read.object('HelmRelease/flux-system/web')]).toEqual([[], undefined]);
  });
});

import { describe, expect, test } from 'vitest';
import { configMap, dependsOn, kustomization, manifest } from '@/test/support/checkout';
import { APPS, namesApplied, readCheckout, withApps, withKustomize } from '@/test/support/read-checkout';

describe.skipIf(!withKustomize())('variables', () => {
  const child = (files, postBuild, options?) =>
    readCheckout(
      withApps(
        {
          'apps/web.yaml': kustomization('web', './web/${env}'),
          'web/eu/a.yaml': configMap('eu'),
          'web/us/a.yaml': configMap('us'),
          ...files,
        },
        { postBuild },
      ),
      options,
    );
  const WEB = 'Kustomization/flux-system/web';
  const from = (...names) => ({ substituteFrom: names.map((name) => ({ kind: 'ConfigMap', name })) });

  test('come from ConfigMaps anywhere in the checkout: the later wins, and inline wins over all', async () => {
    const files = {
      'clusters/prod/one.yaml': configMap('one', { env: 'us' }),
      'apps/two.yaml': configMap('two', { env: 'eu\n' }),
    };
    expect(namesApplied(await child(files, from('one', 'two')), WEB)).toEqual(['eu']);
    expect(namesApplied(await child(files, { ...from('one', 'two'), substitute: { env: 'us' } }), WEB)).toEqual(['us']);
  });

  test('made outside Git leave a path unresolved, until --var supplies them', async () => {
    const read = await child({}, from('outside'));
    expect([read.unresolved[WEB], read.findings]).toEqual([expect.stringMatching(/\$\{env\}.*--var/), []]);
    expect(namesApplied(await child({}, from('outside'), { var: new Map([['env', 'eu']]) }), WEB)).toEqual(['eu']);
  });

  test('that are not known take an object or a dependsOn entry out, and say so', async () => {
    const files = {
      'apps/more.yaml': [
        kustomization('db-${env}', './db'),
        kustomization('api', './web/eu', dependsOn('db-eu', 'cache-${env}', 'other')),
      ],
    };
    const read = await child(files, from('outside'));
    expect(read.object('Kustomization/flux-system/api').spec.dependsOn).toEqual([{ name: 'db-eu' }, { name: 'other' }]);
    expect(read.perhaps).toEqual({ 'Kustomization/flux-system/db-eu': APPS, 'Kustomization/flux-system/other': WEB });
    expect(read.unresolved[APPS]).toMatch(/db-\$\{env\}/);
  });

  test('are never taken from a Secret, and SOPS files break nothing', async () => {
    const sealed = 'ENC[AES256_GCM,data:c2VhbGVk,iv:aXY=,tag:dGFn,type:str]';
    const read = await child(
      {
        'apps/plain.yaml': manifest('v1', 'Secret', 'plain', { stringData: { env: 'hunter2' } }),
        'apps/data.sops.yaml': manifest('v1', 'Secret', 'data', { stringData: { key: sealed }, sops: { mac: sealed } }),
        'apps/all.sops.yaml': { apiVersion: sealed, kind: sealed, metadata: { name: sealed }, sops: { mac: sealed } },
      },
      { substituteFrom: [{ kind: 'Secret', name: 'plain' }] },
    );
    expect(namesApplied(read)).toEqual(['data', 'plain', 'web']);
    expect(read.unresolved[APPS]).toContain('all.sops.yaml is encrypted');
    expect(read.findings).toEqual([]);
    expect(JSON.stringify(read.observation)).not.toMatch(/hunter2|c2VhbGVk/);
  });
});

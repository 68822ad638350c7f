import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { dump } from 'js-yaml';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bootstrap, configMap, folderOf, kustomization } from '@/test/support/checkout';
import { APPS, readCheckout, withKustomize } from '@/test/support/read-checkout';
import { hasTools, toolPath } from '@/test/support/tools';

const OUTSIDE = configMap('outside', { from: 'elsewhere' });
const checkout = (more, files = {}) => ({
  ...bootstrap(),
  'clusters/prod/apps.yaml': kustomization('apps', './apps'),
  'apps/kustomization.yaml': { resources: ['a.yaml'], ...more },
  'apps/a.yaml': configMap('a'),
  ...files,
});

async function serveOutside() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(dump(OUTSIDE));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${server.address().port}/outside.yaml` };
}

function withEnv(name: string, value: string) {
  const before = process.env[name];
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.stubEnv(name, before));
}

const builtIn = (kind, body) => dump({ apiVersion: 'builtin', kind, metadata: { name: 'x' }, ...body });

/** Every way in which a kustomization can name a file. */
const REFERENCES = Object.entries({
  resources: (to) => ({ resources: ['a.yaml', to] }),
  bases: (to) => ({ bases: [to] }),
  components: (to) => ({ components: [to] }),
  crds: (to) => ({ crds: [to] }),
  configurations: (to) => ({ configurations: [to] }),
  openapi: (to) => ({ openapi: { path: to } }),
  patches: (to) => ({ patches: [{ path: to }] }),
  'keys in another case': (to) => ({ PATCHES: [{ Path: to }] }),
  patchesJson6902: (to) => ({ patchesJson6902: [{ path: to, target: { name: 'a' } }] }),
  patchesStrategicMerge: (to) => ({ patchesStrategicMerge: [to] }),
  replacements: (to) => ({ replacements: [{ path: to }] }),
  'generator files': (to) => ({ configMapGenerator: [{ name: 'x', files: [`key=${to}`] }] }),
  'generator envs': (to) => ({ secretGenerator: [{ name: 'x', envs: [to] }] }),
  transformers: (to) => ({ transformers: [to] }),
  'a built-in transformer': (to) => ({ transformers: [builtIn('PatchTransformer', { path: to })] }),
  'a built-in generator': (to) => ({ generators: [builtIn('ConfigMapGenerator', { files: [to] })] }),
});

describe.skipIf(!withKustomize())('a build', () => {
  test.each(REFERENCES)('follows no URL or path out of the checkout in %s', async (_, refer) => {
    const { url, requests } = await serveOutside();
    const file = path.join(folderOf({ 'outside.yaml': OUTSIDE }), 'outside.yaml');
    for (const target of [url, file, `${'../'.repeat(12)}${file.slice(1)}`]) {
      const { applies, unresolved, findings } = await readCheckout(checkout(refer(target)));
      expect([applies[APPS], findings]).toEqual([['ConfigMap/flux-system/a'], []]);
      expect(unresolved[APPS]).toMatch(/was not fetched|outside the source/);
    }
    expect(requests).toEqual([]);
  });

  test('fetches a remote base when asked', async () => {
    const { url, requests } = await serveOutside();
    withEnv('NO_PROXY', '127.0.0.1');
    const { applies, unresolved } = await readCheckout(checkout({ resources: [url] }), { remoteBases: true });
    expect([applies[APPS], unresolved, requests]).toEqual([['ConfigMap/flux-system/outside'], {}, ['/outside.yaml']]);
  });

  test('is unresolved, not failed, when a patch is for what a remote base holds', async () => {
    const { url } = await serveOutside();
    const { unresolved, findings } = await readCheckout(
      checkout({ resources: [url], patches: [{ patch: dump(OUTSIDE) }] }),
    );
    expect([unresolved[APPS], findings]).toEqual([expect.stringContaining('does not build without it'), []]);
  });

  test('follows no symbolic link', async () => {
    const outside = folderOf({ 'outside.yaml': OUTSIDE });
    const repo = folderOf({ ...checkout({ resources: ['linked/outside.yaml'] }) });
    symlinkSync(outside, path.join(repo, 'apps/linked'));
    symlinkSync(path.join(outside, 'outside.yaml'), path.join(repo, 'clusters/prod/linked.yaml'));
    const { findings, observation } = await readCheckout(repo);
    expect(findings).toMatchObject([{ code: 'build-failed', message: expect.stringContaining('symbolic link') }]);
    expect(JSON.stringify(observation)).not.toContain('ConfigMap/flux-system/outside');
  });

  test("keeps a Kustomization's own path inside the source, as Flux does", async () => {
    const outside = folderOf({ 'outside.yaml': OUTSIDE });
    const { findings } = await readCheckout(
      checkout({}, { 'clusters/prod/apps.yaml': kustomization('apps', `../${path.basename(outside)}`) }),
    );
    expect(findings).toMatchObject([{ code: 'build-failed', message: expect.stringContaining('does not exist') }]);
  });

  test('runs no plugin and inflates no chart, but does run built-in transformers', async () => {
    const marker = path.join(folderOf({}), 'ran');
    const annotations = { 'config.kubernetes.io/function': 'exec: {path: ./plugin.sh}' };
    const repo = folderOf(
      checkout(
        { generators: ['plugin.yaml'], transformers: ['prefix'], helmCharts: [{ name: 'web' }] },
        {
          'apps/plugin.yaml': { apiVersion: 'example.io/v1', kind: 'Runner', metadata: { name: 'x', annotations } },
          'apps/plugin.sh': `#!/bin/sh\ntouch ${marker}\n`,
          'apps/prefix/kustomization.yaml': { resources: ['prefix.yaml'] },
          'apps/prefix/prefix.yaml': builtIn('PrefixTransformer', {
            prefix: 'eu-',
            fieldSpecs: [{ path: 'metadata/name' }],
          }),
        },
      ),
    );
    chmodSync(path.join(repo, 'apps/plugin.sh'), 0o755);
    const { applies, unresolved, findings } = await readCheckout(repo);
    expect([applies[APPS], findings, existsSync(marker)]).toEqual([['ConfigMap/flux-system/eu-a'], [], false]);
    expect(unresolved[APPS]).toMatch(/plugin Runner.*Helm chart/);
  });

  test('quotes nothing of a Secret that does not build', async () => {
    for (const content of [
      'kind: Secret\napiVersion: v1\nstringData: {password: hunter2}\n',
      'password: hunter2\n',
      'hunter2\n',
    ]) {
      const { findings } = await readCheckout(checkout({}, { 'apps/a.yaml': content }));
      expect(findings).toMatchObject([{ code: 'build-failed' }]);
      expect(JSON.stringify(findings)).not.toContain('hunter2');
    }
  });

  test('changes nothing in the checkout, and leaves no scratch copy', async () => {
    const repo = folderOf(checkout({}));
    const contents = () =>
      readdirSync(repo, { recursive: true }).map((name) => {
        const file = path.join(repo, name);
        return [name, statSync(file).mtimeMs, statSync(file).isFile() && readFileSync(file, 'utf8')];
      });
    const [before, scratch] = [contents(), folderOf({})];
    withEnv('TMPDIR', scratch);
    await readCheckout(repo);
    expect([contents(), readdirSync(scratch)]).toEqual([before, []]);
  });

  test.skipIf(!hasTools('kubectl'))('uses the kustomize inside kubectl when there is no other', async () => {
    const bin = folderOf({});
    symlinkSync(toolPath('kubectl'), path.join(bin, 'kubectl'));
    withEnv('PATH', bin);
    expect((await readCheckout(checkout({}))).applies[APPS]).toEqual(['ConfigMap/flux-system/a']);
    expect((await readCheckout(checkout({}, { 'apps/a.yaml': 'a: 1\n' }))).findings).toMatchObject([
      { code: 'build-failed', location: { file: 'apps/a.yaml' } },
    ]);
  });

  test('says how to get kustomize when there is none, or one that does not work', async () => {
    const bin = folderOf({ kustomize: '#!/bin/sh\necho "No version is set" >&2\nexit 126\n' });
    withEnv('PATH', bin);
    const hint = expect.stringContaining('brew install kustomize');
    await expect(readCheckout(checkout({}))).rejects.toMatchObject({
      message: expect.stringContaining('neither is on PATH'),
      hint,
    });
    chmodSync(path.join(bin, 'kustomize'), 0o755);
    await expect(readCheckout(checkout({}))).rejects.toMatchObject({
      message: expect.stringContaining('No version is set'),
      hint,
    });
  });
});

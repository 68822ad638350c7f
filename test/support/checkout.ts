import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { dump } from 'js-yaml';
import { onTestFinished } from 'vitest';

/** A folder that lasts for one test. Text and bytes are written as they are, objects as YAML, and lists as streams. */
export function folderOf(files: Record<string, string | Buffer | object>): string {
  const root = mkdtempSync(path.join(tmpdir(), 'holdup-test-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    const raw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(
      path.join(root, name),
      raw
        ? content
        : [content]
            .flat()
            .map((document) => dump(document, { noRefs: true }))
            .join('---\n'),
    );
  }
  return root;
}

/** `name` may be `namespace/name`. */
export function manifest(apiVersion: string, kind: string, name: string, body: object = {}) {
  const [first = '', second] = name.split('/');
  return {
    apiVersion,
    kind,
    metadata: second ? { name: second, namespace: first } : { name, namespace: 'flux-system' },
    ...body,
  };
}

export const HOME = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

export const kustomization = (name: string, folder: string, spec: object = {}) =>
  manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    spec: { path: folder, sourceRef: HOME, ...spec },
  });

export const gitRepository = (name: string, spec: object = {}) =>
  manifest('source.toolkit.fluxcd.io/v1', 'GitRepository', name, {
    spec: { url: 'https://git.example.com/platform/fleet', ref: { branch: 'main' }, ...spec },
  });

export const release = (name: string, chart: string, spec: object = {}) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, {
    spec: {
      chart: { spec: { chart, sourceRef: chart.startsWith('.') ? HOME : { kind: 'HelmRepository', name: 'charts' } } },
      ...spec,
    },
  });

export const configMap = (name: string, data: object = {}) => manifest('v1', 'ConfigMap', name, { data });

export const crd = (kind: string, scope = 'Namespaced') => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.example.io` },
  spec: { group: 'example.io', scope, names: { kind, plural: `${kind.toLowerCase()}s` } },
});

export const dependsOn = (...names: string[]) => ({ dependsOn: names.map((name) => ({ name })) });

/** What `flux bootstrap` commits. */
export const bootstrap = (entry = 'clusters/prod', source: object = {}, root: object = {}) => ({
  [`${entry}/flux-system/gotk-sync.yaml`]: [
    gitRepository('flux-system', source),
    kustomization('flux-system', `./${entry}`, root),
  ],
});

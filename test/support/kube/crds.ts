import { execFileSync } from 'node:child_process';
import { loadAll } from 'js-yaml';
import { GENERATOR_GROUP, OPERATOR_GROUP, TERRAFORM_GROUP } from '../../../lib/flux/groups';
import { FLUX_KINDS } from '../../../lib/flux/kinds';
import { isKubeObject, type KubeObject } from '../../../lib/kube/object';
import { toolPath } from '../tools';

export const isCrd = (object: KubeObject) => object.kind === 'CustomResourceDefinition';

/** The CRDs of source-, kustomize- and helm-controller, as the Flux CLI carries them. */
export function fluxCrds(): KubeObject[] {
  const components = '--components=source-controller,kustomize-controller,helm-controller';
  const manifests = execFileSync(toolPath('flux'), ['install', '--export', components], {
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  return loadAll(manifests).filter(isKubeObject).filter(isCrd);
}

/** A CRD that takes any spec and status. */
export function looseCrd(group: string, version: string, kind: string, plural: string): KubeObject {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
}

/** Stand-ins for the CRDs of Flux Operator, source-watcher and tofu-controller, where `objects` need them. */
export function extensionCrds(objects: readonly KubeObject[]): KubeObject[] {
  const extensions = FLUX_KINDS.filter(({ group }) =>
    [OPERATOR_GROUP, GENERATOR_GROUP, TERRAFORM_GROUP].includes(group),
  );
  return extensions.flatMap(({ group, kind, resource }) => {
    const sample = objects.find((object) => object.kind === kind && object.apiVersion.startsWith(`${group}/`));
    return sample ? [looseCrd(group, sample.apiVersion.slice(group.length + 1), kind, resource)] : [];
  });
}

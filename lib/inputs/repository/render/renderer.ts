import { SOURCE_GROUP } from '@/lib/flux/groups';
import { isFluxKind } from '@/lib/flux/kinds';
import { REMOTE_CHART } from '@/lib/flux/repository-facts';
import { at, records, text } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, refOf } from '@/lib/kube/ref';
import { isArtifactGenerator } from '../../../flux/kinds/artifact-generator';
import { isResourceSet } from '../../../flux/kinds/flux-operator';
import { isHelmRelease } from '../../../flux/kinds/helm-release';
import { isHelmRepository } from '../../../flux/kinds/sources';
import { sourceOf } from '../flux-refs';
import type { Builder } from '../kustomize/builder';
import { type Output, outputOf, type Rendered, unknownOutput } from '../output';
import { attempt, type Declarations, type Sources } from '../sources/sources';
import { variablesOf } from '../variables/variables';
import { identified } from './identified';
import { renderKustomization } from './render-kustomization';
import { chartOf, remoteChart, renderRelease } from './render-release';
import { renderResourceSet } from './render-resource-set';

const APPLIERS = new Set(['Kustomization', 'HelmRelease', 'ResourceSet', 'ArtifactGenerator']);

export const isApplier = (object: KubeObject): boolean => APPLIERS.has(object.kind) && isFluxKind(refOf(object));

/** Works out each applier's output. The same applier in the same circumstances gives the very same `Output`. */
export class Renderer {
  private readonly outputs = new Map<string, Promise<Output>>();

  constructor(
    readonly builder: Builder,
    private readonly sources: Sources,
    private readonly given: ReadonlyMap<string, string>,
  ) {}

  render(applier: Rendered, known: Declarations): Promise<Output> {
    const { object, origin } = applier;
    const once = (circumstances: unknown, render: () => Output | Promise<Output>) => {
      const key = JSON.stringify([object, origin?.file.name, circumstances]);
      const output = this.outputs.get(key) ?? outputOf(render);
      this.outputs.set(key, output);
      return output;
    };
    const ref = refOf(object);
    if (isResourceSet(ref)) return once(null, () => renderResourceSet(applier));
    if (isArtifactGenerator(ref)) return once(null, () => generatedBy(applier));
    if (isHelmRelease(ref)) {
      const { source, path } = chartOf(object, known);
      const tree = isHelmRepository(source) ? '' : attempt(() => this.sources.artifactOf(source, known));
      if (typeof tree === 'string') return once(null, () => remoteChart(object, REMOTE_CHART));
      return once([tree.id, path], () => renderRelease(object, tree, path));
    }
    const tree = attempt(() => this.sources.artifactOf(sourceOf(object), known));
    if (typeof tree === 'string') return once(tree, () => elsewhere(object, tree, known));
    const variables = variablesOf(object, known);
    return once([tree.id, variables], () =>
      renderKustomization(object, tree, variables, { builder: this.builder, given: this.given }),
    );
  }
}

/** Flux's own manifests, a folder of CRDs and whatever goes to another cluster hold none of this cluster's graph. */
function elsewhere(kustomization: KubeObject, reason: string, known: Declarations): Output {
  const url = text(at(known.find(idOf(sourceOf(kustomization))), 'spec', 'url'));
  const { spec } = kustomization;
  if (url.endsWith('/flux-manifests') || /\bcrds?\b/.test(text(at(spec, 'path'))) || at(spec, 'kubeConfig'))
    return { gaps: [{ reason }] };
  const only = text(at(spec, 'targetNamespace'));
  return only && !only.includes('${')
    ? { gaps: [{ reason, mayDeclare: ({ namespace }) => namespace === only }] }
    : unknownOutput(reason);
}

function generatedBy({ object: generator, origin }: Rendered): Output {
  const { name, namespace } = generator.metadata;
  const artifacts = records(at(generator.spec, 'artifacts')).map((artifact) => ({
    origin,
    object: {
      apiVersion: `${SOURCE_GROUP}/v1`,
      kind: 'ExternalArtifact',
      metadata: { name: text(artifact.name), namespace },
      spec: { sourceRef: { apiVersion: generator.apiVersion, kind: generator.kind, name, namespace } },
    },
  }));
  return identified(artifacts, generator);
}

import { fields, isFields, list, text, type Fields } from '@/lib/kube/fields';

/** The fields of a Flux Kustomization's spec that bear on the build. */
export function buildOptionsOf(spec: unknown): Fields {
  const { targetNamespace, namePrefix, nameSuffix, components, ignoreMissingComponents } = fields(spec);
  const { patches, patchesStrategicMerge, patchesJson6902 } = fields(spec);
  return {
    targetNamespace,
    namePrefix,
    nameSuffix,
    components,
    ignoreMissingComponents,
    patches,
    patchesStrategicMerge,
    patchesJson6902,
  };
}

/** The top file with a Flux Kustomization's options merged in, as the controller writes it. */
export function withBuildOptions(top: Fields, options: Fields): Fields {
  const append = (field: string, more: readonly unknown[]) =>
    more.length && { [field]: [...list(top[field]), ...more] };
  const inline = (field: string, write: (patch: unknown) => unknown) =>
    list(options[field]).map((entry) => ({
      patch: write(fields(entry).patch),
      target: selectorOf(fields(entry).target),
    }));
  return {
    ...top,
    ...(text(options.targetNamespace) && { namespace: options.targetNamespace }),
    ...(text(options.namePrefix) && { namePrefix: options.namePrefix }),
    ...(text(options.nameSuffix) && { nameSuffix: options.nameSuffix }),
    ...append('components', list(options.components)),
    ...append('patches', inline('patches', text)),
    ...append('patchesJson6902', inline('patchesJson6902', JSON.stringify)),
    ...append(
      'patchesStrategicMerge',
      list(options.patchesStrategicMerge).map((patch) => JSON.stringify(patch)),
    ),
    // Makes kustomize say which file each object came from.
    buildMetadata: ['originAnnotations'],
  };
}

function selectorOf(target: unknown): Fields | undefined {
  const { group, version, kind, name, namespace, labelSelector, annotationSelector } = fields(target);
  return isFields(target) ? { group, version, kind, name, namespace, labelSelector, annotationSelector } : undefined;
}

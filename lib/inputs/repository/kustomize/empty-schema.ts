import { fluxKindNamed } from '@/lib/flux/kinds';
import { at, type Fields, list, text } from '@/lib/kube/fields';

export const EMPTY_SCHEMA = '{"definitions":{}}';

const MAY_READ_SCHEMA = ['crds', 'patchesStrategicMerge', 'transformers', 'generators', 'validators', 'replacements'];

/**
 * For any merge patch kustomize loads the schema of all Kubernetes, which makes a build five times as slow, and many
 * repositories patch every release. Flux's kinds are not in that schema, so for them an empty one gives the same output.
 */
export function emptySchemaWillDo(kustomizations: readonly Fields[]): boolean {
  const patches = kustomizations.flatMap(({ patches }) => list(patches));
  const merges = patches.filter((patch) => !/^\s*(- |\[)/.test(text(at(patch, 'patch'))));
  return (
    merges.length > 0 &&
    merges.every((patch) => fluxKindNamed(text(at(patch, 'target', 'kind')))) &&
    kustomizations.every(
      (written) => !written.openapi && MAY_READ_SCHEMA.every((field) => !list(written[field]).length),
    )
  );
}

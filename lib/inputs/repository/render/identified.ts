import { isFluxKind } from '@/lib/flux/kinds';
import { at, list } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { refOf } from '@/lib/kube/ref';
import { hasVariable, inNamespace, variableFlag, withSpec } from '../flux-refs';
import { globMatcher } from '../../../base/glob';
import type { Gap, Rendered } from '../output';

const UNKNOWN_PART = /\$\{[^}]*\}*|<<.*?>>/g;

/** Keeps the objects whose identity is known, less any `dependsOn` entry whose target is not. The rest become gaps. */
export function identified<T extends Rendered>(
  rendered: readonly T[],
  applier: KubeObject,
): { objects: T[]; gaps: Gap[] } {
  const gaps: Gap[] = [];
  const objects = rendered.flatMap((item) => {
    let { object } = item;
    const { apiVersion, kind, metadata } = object;
    const identity = [apiVersion, kind, metadata.namespace, metadata.name].join(' ');
    if (identity.includes('ENC[')) {
      gaps.push({ reason: `the kind or name in ${item.origin?.file.name ?? 'a file'} is encrypted` });
      return [];
    }
    if (identity.search(UNKNOWN_PART) >= 0) {
      gaps.push(unknownIdentity(object));
      return [];
    }
    if (!isFluxKind(refOf(object))) return [item];
    if (!metadata.namespace) {
      gaps.push({
        reason: `${kind} ${metadata.name} has no namespace, so that of the object that applies it is assumed`,
      });
      object = inNamespace(object, applier.metadata.namespace);
    }
    const entries = list(at(object.spec, 'dependsOn'));
    const dependsOn = entries.filter((entry) => !hasVariable([at(entry, 'name'), at(entry, 'namespace')]));
    if (dependsOn.length < entries.length) {
      gaps.push({ reason: `a dependsOn entry of ${kind} ${metadata.name} holds a variable that is not known` });
      object = withSpec(object, { dependsOn });
    }
    return [{ ...item, object }];
  });
  return { objects, gaps };
}

export function unknownIdentity({ kind, metadata: { name, namespace } }: KubeObject): Gap {
  const mayBe = (written: string, actual: string) => globMatcher(written.replace(UNKNOWN_PART, '*'))(actual);
  const flag = variableFlag([kind, namespace, name].join());
  return {
    ...(flag && { flag }),
    reason: `the name or namespace of ${kind} ${namespace ? `${namespace}/` : ''}${name} holds a value that is not in the checkout`,
    mayDeclare: (target) =>
      mayBe(kind, target.kind) && mayBe(name, target.name) && mayBe(namespace || '*', target.namespace)
        ? 'likely'
        : undefined,
  };
}

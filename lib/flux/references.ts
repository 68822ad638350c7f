import { at, fields, type Fields, records, text } from '../kube/fields';
import { core, type GroupKind, groupOf } from '../kube/group-kind';
import { type Ref, type Target, targetOf } from '../kube/ref';
import { type Selector, selectorOfSpec } from '../kube/selector';
import { SOURCE_GROUP } from './groups';
import { fluxKindNamed, fluxKindOf, isFluxKind } from './kinds';
import { INPUT_PROVIDER } from './kinds/flux-operator';

export interface Dependency {
  readonly target: Target;
  readonly readyExpr: string;
  /** A ResourceSet's entry without `ready: true`. */
  readonly existenceOnly: boolean;
}

export interface InputRef {
  readonly target: Target;
  readonly use: 'values' | 'substitution' | 'decryption' | 'kubeConfig' | 'inputs' | 'credentials';
  readonly optional: boolean;
}

/** Whether its `dependsOn` entries each name their kind. Their namespaces then have no default. */
export const hasTypedDependencies = (owner: GroupKind): boolean =>
  fluxKindOf(owner)?.references.dependsOn === 'any-kind';

export function dependenciesOf(owner: Ref, spec: Fields): Dependency[] {
  const typed = hasTypedDependencies(owner);
  return records(spec.dependsOn)
    .filter((entry) => text(entry.name))
    .map((entry) => {
      const kind = typed ? { group: groupOf(text(entry.apiVersion)), kind: text(entry.kind) } : owner;
      const namespace = text(entry.namespace) || (typed ? '' : owner.namespace);
      const existenceOnly = typed && entry.ready !== true;
      return {
        target: targetOf(kind, namespace, text(entry.name)),
        readyExpr: existenceOnly ? '' : text(entry.readyExpr),
        existenceOnly,
      };
    });
}

/**
 * A `readyExpr` replaces the check for Ready, and this is true only where it plainly makes that check itself. For a
 * kind that is not Flux's, whatever it asks of the status is what ready means.
 */
export function asksForReady({ target, readyExpr }: Dependency): boolean {
  if (!isFluxKind(target)) return /\bstatus\b/.test(readyExpr);
  const parts = [/(?<!self\.)\bstatus\.conditions\b/, /==\s*['"]Ready['"]/, /==\s*['"]True['"]/];
  return parts.every((part) => part.test(readyExpr)) && !/[|!?]/.test(readyExpr);
}

function sourceAt(reference: unknown, defaultNamespace: string): Target[] {
  const { kind, name, namespace } = fields(reference);
  if (!text(kind) || !text(name)) return [];
  const group = fluxKindNamed(text(kind))?.group ?? (groupOf(text(fields(reference).apiVersion)) || SOURCE_GROUP);
  return [targetOf({ group, kind: text(kind) }, text(namespace) || defaultNamespace, text(name))];
}

/** The source of the HelmChart that a release generates from `spec.chart`. */
export const chartSourceOf = (release: Ref, spec: Fields): Target | undefined =>
  sourceAt(fluxKindOf(release)?.references.indirectSource?.(spec), release.namespace)[0];

/** What must hold an artifact before the object can work. */
export const sourcesOf = (owner: Ref, spec: Fields): Target[] =>
  fluxKindOf(owner)
    ?.references.sources(spec, owner)
    .flatMap((reference) => sourceAt(reference, owner.namespace)) ?? [];

/** All live in the owner's own namespace. */
export function inputsOf(owner: Ref, spec: Fields): InputRef[] {
  const inputs: InputRef[] = [];
  const add = (use: InputRef['use'], kind: string, reference: unknown) => {
    const { name, optional } = fields(reference);
    if (!text(name) || !kind) return;
    const target = targetOf(use === 'inputs' ? INPUT_PROVIDER : core(kind), owner.namespace, text(name));
    inputs.push({ target, use, optional: optional === true });
  };
  for (const entry of records(spec.valuesFrom)) add('values', text(entry.kind), entry);
  for (const entry of records(spec.varsFrom)) add('values', text(entry.kind), entry);
  for (const entry of records(at(spec, 'postBuild', 'substituteFrom'))) add('substitution', text(entry.kind), entry);
  for (const entry of records(spec.inputsFrom)) add('inputs', INPUT_PROVIDER.kind, entry);
  add('decryption', 'Secret', at(spec, 'decryption', 'secretRef'));
  add('kubeConfig', 'Secret', at(spec, 'kubeConfig', 'secretRef'));
  add('kubeConfig', 'ConfigMap', at(spec, 'kubeConfig', 'configMapRef'));
  for (const reference of [spec.secretRef, spec.certSecretRef, spec.proxySecretRef, at(spec, 'verify', 'secretRef')]) {
    add('credentials', 'Secret', reference);
  }
  return inputs;
}

export const providerSelectorsOf = (spec: Fields): Selector[] =>
  records(spec.inputsFrom).flatMap((entry) => (entry.selector ? [selectorOfSpec(entry.selector)] : []));

/** The namespace is never defaulted, not even from `targetNamespace`. */
export const healthChecksOf = (spec: Fields): Target[] =>
  records(spec.healthChecks)
    .filter((entry) => text(entry.kind) && text(entry.name))
    .map((entry) => {
      const group = groupOf(text(entry.apiVersion) || 'apps/v1');
      return targetOf({ group, kind: text(entry.kind) }, text(entry.namespace), text(entry.name));
    });

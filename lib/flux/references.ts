import { at, fields, records, text, type Fields } from '../kube/fields';
import { core, fluxKindNamed, groupOf, isFluxKind, SOURCE_GROUP } from './kinds';
import { targetOf, type Ref, type Target } from '../kube/ref';
import { selectorOfSpec, type Selector } from '../kube/selector';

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

export function dependenciesOf(owner: Ref, spec: Fields): Dependency[] {
  return records(spec.dependsOn)
    .filter((entry) => text(entry.name))
    .map((entry) => {
      // Only a ResourceSet may name another kind, and only its namespaces have no default.
      const typed = owner.kind === 'ResourceSet';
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
  sourceAt(at(spec, 'chart', 'spec', 'sourceRef'), release.namespace)[0];

/** What must hold an artifact before the object can work. */
export function sourcesOf(owner: Ref, spec: Fields): Target[] {
  switch (owner.kind) {
    case 'HelmRelease': {
      const source = chartSourceOf(owner, spec);
      if (!source) return sourceAt(spec.chartRef, owner.namespace);
      return [
        targetOf({ group: SOURCE_GROUP, kind: 'HelmChart' }, source.namespace, `${owner.namespace}-${owner.name}`),
      ];
    }
    case 'GitRepository':
      return records(spec.include).flatMap((entry) =>
        sourceAt({ kind: owner.kind, name: at(entry, 'repository', 'name') }, owner.namespace),
      );
    case 'ArtifactGenerator':
      return records(spec.sources).flatMap((entry) => sourceAt(entry, owner.namespace));
    default:
      return sourceAt(spec.sourceRef, owner.namespace);
  }
}

const PROVIDER = { group: 'fluxcd.controlplane.io', kind: 'ResourceSetInputProvider' };

/** All live in the owner's own namespace. */
export function inputsOf(owner: Ref, spec: Fields): InputRef[] {
  const inputs: InputRef[] = [];
  const add = (use: InputRef['use'], kind: string, reference: unknown) => {
    const { name, optional } = fields(reference);
    if (!text(name) || !kind) return;
    const target = targetOf(use === 'inputs' ? PROVIDER : core(kind), owner.namespace, text(name));
    inputs.push({ target, use, optional: optional === true });
  };
  for (const entry of records(spec.valuesFrom)) add('values', text(entry.kind), entry);
  for (const entry of records(spec.varsFrom)) add('values', text(entry.kind), entry);
  for (const entry of records(at(spec, 'postBuild', 'substituteFrom'))) add('substitution', text(entry.kind), entry);
  for (const entry of records(spec.inputsFrom)) add('inputs', PROVIDER.kind, entry);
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

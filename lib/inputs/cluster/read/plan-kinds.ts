import type { Wants } from '@/lib/analysis/wants';
import { FLUX_KINDS, isFluxKind } from '../../../flux/kinds';
import type { KindCoverage } from '../../../kube/coverage';
import { type GroupKind, isSecret, kindKey } from '../../../kube/group-kind';
import { NAMESPACE_NAME } from '../../../kube/ref';
import type { UseReflector } from './reflector-pool';

export interface Reach {
  /** From `-n`. Empty for the whole cluster. */
  readonly namespaces: readonly string[];
  /** The context's own, which is tried when the whole cluster is forbidden. */
  readonly home: string;
}

/** Each costs a watch, or a denied request twice a minute. The rest count as forbidden, as the whole cluster is. */
const MOST_FALLBACKS = 50;

export const isEvidenceKind = ({ group, kind }: GroupKind) => group === '' && (kind === 'Pod' || kind === 'Event');

/** The name comes from a manifest, so it may be anything. */
export const mayRead = ({ namespaces }: Reach, namespace: string): boolean =>
  namespaces.length ? namespaces.includes(namespace) : NAMESPACE_NAME.test(namespace);

function planKind(
  use: UseReflector,
  { group, kind }: GroupKind,
  wanted: readonly string[],
  reach: Reach,
): KindCoverage {
  const essential = isFluxKind({ group, kind });
  const confined = reach.namespaces.length > 0 || isEvidenceKind({ group, kind });
  const { status, resource } = use({ group, kind, essential, confined });
  if (!resource || status === 'not-served') return { status };
  const coverage = { status, resource: resource.plural, namespaced: resource.namespaced };
  if (!resource.namespaced || !(confined || status === 'forbidden')) return coverage;

  const parts = wanted
    .filter((namespace) => mayRead(reach, namespace))
    .sort((a, b) => Number(b === reach.home) - Number(a === reach.home))
    .slice(0, Math.max(MOST_FALLBACKS, reach.namespaces.length))
    .map((namespace) => [namespace, use({ group, kind, essential, namespace }).status] as const)
    .filter(([, own]) => own !== status);
  if (parts.some(([, own]) => own === 'not-served')) return { status: 'not-served' };
  return { ...coverage, ...(parts.length > 0 && { namespaces: Object.fromEntries(parts) }) };
}

/** Reads each kind once for the whole cluster or, where that is forbidden or not asked for, by namespace. */
export function planKinds(use: UseReflector, wanted: Wants['kinds'], reach: Reach): Record<string, KindCoverage> {
  const coverage: Record<string, KindCoverage> = {};
  const fluxNamespaces = reach.namespaces.length ? reach.namespaces : [reach.home];
  for (const kind of FLUX_KINDS) coverage[kind.kind] = planKind(use, kind, fluxNamespaces, reach);
  for (const kind of wanted) {
    if (isSecret(kind) || isFluxKind(kind) || Object.hasOwn(coverage, kindKey(kind))) continue;
    coverage[kindKey(kind)] = planKind(use, kind, kind.namespaces, reach);
  }
  return coverage;
}

/** Whether every Flux kind is forbidden across the cluster, while some may be read in the context's own namespace. */
export function isReadableOnlyAtHome(coverage: Record<string, KindCoverage>, { namespaces, home }: Reach): boolean {
  const served = FLUX_KINDS.map(({ kind }) => coverage[kind]).filter((kind) => kind?.status !== 'not-served');
  return (
    namespaces.length === 0 &&
    served.every((kind) => kind?.status === 'forbidden') &&
    served.some((kind) => kind?.namespaces?.[home] === 'read')
  );
}

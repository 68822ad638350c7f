import type { KindCoverage } from '@/lib/kube/coverage';
import type { KubeObject } from '@/lib/kube/object';
import { idOfObject } from '@/lib/kube/ref';
import type { Wants } from '@/lib/analysis/wants';
import type { Reflector } from './reflector';
import type { ReflectorPool, UseReflector } from './reflector-pool';
import { planEvidence } from './plan-evidence';
import { isEvidenceKind, planKinds, type Reach } from './plan-kinds';

/** Names every reflector that `wants` needs, and says how far each kind has been read. */
export function planReads(use: UseReflector, wants: Wants, reach: Reach): Record<string, KindCoverage> {
  const kinds = planKinds(use, wants.kinds, reach);
  for (const [key, evidence] of Object.entries(planEvidence(use, wants, reach))) {
    const namespaces = { ...evidence.namespaces, ...kinds[key]?.namespaces };
    kinds[key] = { ...evidence, ...kinds[key], namespaces };
  }
  return kinds;
}

/** One without a namespace reads the whole cluster. */
const overlap = ({ spec: a }: Reflector, { spec: b }: Reflector) =>
  a.kind === b.kind && (a.namespace === b.namespace || !a.namespace || !b.namespace);

/** What lingers is left out, so that the answer does not depend on what was wanted before. */
export function gatherObjects({ active, lingering }: ReflectorPool): KubeObject[] {
  const reflectors = [...active];
  const evidence = reflectors.filter(({ spec }) => isEvidenceKind(spec));
  // While one selector takes over from another, the old one stands in, so that evidence does not blink.
  const changing = evidence.filter((reflector) => !reflector.answered);
  const standIns = lingering.filter((old) => !old.freshness.outage && changing.some((next) => overlap(old, next)));
  // Selectors may overlap.
  const unique = new Map<string, KubeObject>();
  for (const object of [...standIns, ...evidence].flatMap(({ cache }) => cache.objects())) {
    unique.set(idOfObject(object), object);
  }
  const others = reflectors.filter(({ spec }) => !isEvidenceKind(spec)).map(({ cache }) => cache.objects());
  return [...unique.values()].concat(...others);
}

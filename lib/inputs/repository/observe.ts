import type { BuildRecord } from '@/lib/analysis/findings/repository/build-record';
import { repositoryFindings } from '@/lib/analysis/findings/repository/rules';
import { isFluxKind } from '@/lib/flux/kinds';
import { findingLocation, type Location, type RepositoryFacts } from '@/lib/flux/repository-facts';
import { trim } from '@/lib/flux/trim';
import { maskCredentials } from '@/lib/kube/credentials';
import { at, text } from '@/lib/kube/fields';
import { isBuiltIn, kindKey } from '@/lib/kube/group-kind';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, idOfObject, type NodeId, refOf } from '@/lib/kube/ref';
import { isArtifactGenerator } from '../../flux/kinds/artifact-generator';
import { parseId } from '../../flux/parse-id';
import type { Observation } from '../input';
import { documentOf, specLinesOf } from './checkout/locate';
import type { Followed } from './entries/follow';
import { dependencyRefsOf, inNamespace } from './flux-refs';
import type { Gap } from './output';

const MOST_REASONS = 3;

// Sources, ConfigMaps and all the rest may be made outside Git, so only these can be known to be absent.
const COVERAGE = {
  origin: 'repository',
  kinds: { Kustomization: { status: 'read' }, HelmRelease: { status: 'read' } },
} as const;

export function observationOf(followed: Followed, now: number): Observation {
  const scoped = scopeCorrector(followed);
  const declared = [...followed.declared.values()].map(({ object }) => scoped({ ...object, status: undefined }));
  const repository = { ...outputFacts(followed, scoped), ...placeFacts(followed) };
  return {
    objects: [...new Map(declared.map((object) => [idOfObject(object), object])).values()].flatMap(
      (object) => trim(object) ?? [],
    ),
    coverage: COVERAGE,
    now,
    repository,
    findings: repositoryFindings(buildRecords(followed, repository)),
  };
}

/** kustomize gives a namespace to every kind that it does not know, and the API server takes it off again. */
function scopeCorrector({ declared }: Followed): (object: KubeObject) => KubeObject {
  const scopes = new Map<string, unknown>();
  for (const { object } of declared.values()) {
    const key = kindKey({ group: text(at(object.spec, 'group')), kind: text(at(object.spec, 'names', 'kind')) });
    if (object.kind === 'CustomResourceDefinition') scopes.set(key, at(object.spec, 'scope'));
  }
  return (object) => {
    const ref = refOf(object);
    const byName =
      /^Cluster[A-Z]|Class$/.test(ref.kind) ||
      (isBuiltIn(ref.group) && /^(Namespace|CustomResourceDefinition|Validating|Mutating)/.test(ref.kind));
    const scope = scopes.get(kindKey(ref)) ?? (byName && 'Cluster');
    return scope === 'Cluster' && ref.namespace ? inNamespace(object, undefined) : object;
  };
}

function outputFacts({ declared, outputs }: Followed, scoped: (object: KubeObject) => KubeObject) {
  const applies: Record<NodeId, NodeId[]> = {};
  const unresolved: Record<NodeId, string> = {};
  const perhaps: Record<NodeId, NodeId> = {};
  for (const [id, { objects, gaps }] of outputs) {
    // A generator is the source of its artifacts, and applies nothing.
    if (objects && !isArtifactGenerator(parseId(id)))
      applies[id] = [...new Set(objects.map(({ object }) => idOfObject(scoped(object))))];
    if (gaps.length) unresolved[id] = summaryOf(gaps);
  }
  for (const [id, { object }] of declared) {
    for (const target of isFluxKind(refOf(object)) ? dependencyRefsOf(object) : []) {
      if (declared.has(idOf(target))) continue;
      // What waits for an object cannot be what applies it.
      const hider = [...outputs].find(
        ([other, { gaps }]) => other !== id && gaps.some((gap) => gap.mayDeclare?.(target)),
      );
      if (hider) perhaps[idOf(target)] = hider[0];
    }
  }
  return { applies, unresolved, perhaps };
}

function summaryOf(gaps: readonly Gap[]): string {
  const reasons = [...new Set(gaps.map(({ reason }) => reason))];
  const more = reasons.length > MOST_REASONS ? [`and ${reasons.length - MOST_REASONS} more`] : [];
  return maskCredentials([...reasons.slice(0, MOST_REASONS), ...more].join('; '));
}

function placeFacts({ declared }: Followed) {
  const locations: Record<NodeId, Location> = {};
  const specLines: Record<NodeId, Record<string, number>> = {};
  for (const [id, { object, origin }] of declared) {
    if (!origin || !isFluxKind(refOf(object))) continue;
    const document = documentOf(origin.file, origin.written);
    locations[id] = { file: origin.file.name, line: document?.line ?? 1 };
    if (document) specLines[id] = specLinesOf(document);
  }
  return { locations, specLines };
}

const buildRecords = ({ declared, outputs }: Followed, facts: RepositoryFacts): BuildRecord[] =>
  [...outputs].flatMap(([id, { failure, build }]) => {
    const applier = declared.get(id);
    if (!applier) return [];
    const location = findingLocation(facts, id, 'build-failed');
    return {
      id,
      parent: applier.parent,
      dependsOn: dependencyRefsOf(applier.object).map(idOf),
      location,
      failure,
      build,
    };
  });

import type { BuildRecord } from '@/lib/analysis/findings/repository/build-record';
import { repositoryFindings } from '@/lib/analysis/findings/repository/rules';
import { isFluxKind } from '@/lib/flux/kinds';
import { findingLocation, type Location, type RepositoryFacts } from '@/lib/flux/repository-facts';
import { trim } from '@/lib/flux/trim';
import { at, text } from '@/lib/kube/fields';
import { isBuiltIn, kindKey } from '@/lib/kube/group-kind';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, idOfObject, type NodeId, refOf } from '@/lib/kube/ref';
import { isArtifactGenerator } from '../../flux/kinds/artifact-generator';
import { parseId } from '../../flux/parse-id';
import type { Observation } from '../input';
import { assumptionsOf } from './assumptions';
import { documentOf, specLinesOf } from './checkout/locate';
import type { Followed } from './entries/follow';
import { dependencyRefsOf, inNamespace } from './flux-refs';
import { unreadFacts } from './unread';
import { mutatorIn } from './variables/mutation';
import { strictnessOf } from './variables/strictness';

// Sources, ConfigMaps and all the rest may be made outside Git, so only these can be known to be absent.
const COVERAGE = {
  origin: 'repository',
  kinds: { Kustomization: { status: 'read' }, HelmRelease: { status: 'read' } },
} as const;

export function observationOf(followed: Followed, unreached: readonly string[], now: number): Observation {
  const scoped = scopeCorrector(followed);
  const declared = [...followed.declared.values()].map(({ object }) => scoped({ ...object, status: undefined }));
  const repository: RepositoryFacts = {
    applies: appliedBy(followed, scoped),
    ...unreadFacts(followed, unreached),
    ...placeFacts(followed),
    assumed: assumptionsOf(followed),
  };
  return {
    objects: [...new Map(declared.map((object) => [idOfObject(object), object])).values()].flatMap(
      (object) => trim(object) ?? [],
    ),
    coverage: COVERAGE,
    now,
    repository,
    findings: repositoryFindings(buildRecords(followed, repository), {
      strictness: strictnessOf(followed),
      mutator: mutatorIn(followed),
    }),
  };
}

/** kustomize gives a namespace to every kind that it does not know, and the API server takes it off again. */
export function scopeCorrector({ declared }: Followed): (object: KubeObject) => KubeObject {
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

function appliedBy({ outputs }: Followed, scoped: (object: KubeObject) => KubeObject): RepositoryFacts['applies'] {
  const applies: Record<NodeId, NodeId[]> = {};
  for (const [id, { objects }] of outputs) {
    // A generator is the source of its artifacts, and applies nothing.
    if (objects && !isArtifactGenerator(parseId(id)))
      applies[id] = [...new Set(objects.map(({ object }) => idOfObject(scoped(object))))];
  }
  return applies;
}

function placeFacts({ declared, outputs, entry, rootPath }: Followed) {
  const locations: Record<NodeId, Location> = {};
  const specLines: Record<NodeId, Record<string, number>> = {};
  for (const [id, { object, origin }] of declared) {
    if (!origin || !isFluxKind(refOf(object))) continue;
    const document = documentOf(origin.file, origin.written);
    locations[id] = { file: origin.file.name, line: document?.line ?? 1 };
    if (document) specLines[id] = specLinesOf(document);
  }
  const file = outputs.get(idOfObject(entry.root.object))?.files?.[0]?.name;
  return { locations, specLines, entry: { path: rootPath, ...(file && { file }) } };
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
      prunes: at(applier.object.spec, 'prune') !== false,
      location,
      failure,
      build,
    };
  });

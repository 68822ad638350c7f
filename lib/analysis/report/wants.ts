import { append, compareText } from '../../base/collections';
import { isFluxKind } from '../../flux/kinds';
import { releaseNamespace } from '../../flux/kinds/helm-release';
import { eventNamespace } from '../../kube/events';
import { at } from '../../kube/fields';
import { type GroupKind, isSecret } from '../../kube/group-kind';
import type { NodeId, Ref } from '../../kube/ref';
import { formatSelector, selectorOfSpec } from '../../kube/selector';
import type { DeclaredEdges } from '../edges/draw-edges';
import type { ResolvedGraph } from '../graph/graph';
import type { KindRead, Reads } from '../graph/reads';
import type { IndexedObject } from '../index/indexed-object';
import type { RootCause } from '../states/roots';
import type { Wants } from '../wants';

// Each costs a watch. Of the rest, the Warning Events are read by namespace.
const MOST_EVENT_SUBJECTS = 60;
const MOST_PODS_WITH_EVENTS = 2;

const sortedValues = <T>(map: Map<string, T>) =>
  [...map].sort(([a], [b]) => compareText(a, b)).map(([, value]) => value);

function kindWants(lists: readonly (readonly KindRead[])[]): Wants['kinds'] {
  const byKind = new Map<string, (GroupKind & { namespaces: Set<string> })[]>();
  for (const list of lists) {
    for (const { group, kind, namespace } of list) {
      let entry = byKind.get(kind)?.find((namesake) => namesake.group === group);
      if (!entry) append(byKind, kind, (entry = { group, kind, namespaces: new Set() }));
      if (namespace) entry.namespaces.add(namespace);
    }
  }
  return sortedValues(byKind)
    .flat()
    .filter((entry) => entry.kind && !isFluxKind(entry) && !isSecret(entry))
    .map((entry) => ({ ...entry, namespaces: [...entry.namespaces].sort() }));
}

function podWants(workloads: readonly IndexedObject[]): Wants['pods'] {
  const wants = new Map<string, Wants['pods'][number]>();
  for (const { target, object } of workloads) {
    if (target.group !== 'apps' && target.group !== 'batch') continue;
    const selector = formatSelector(selectorOfSpec(at(object.spec, 'selector')));
    if (selector) wants.set(`${target.namespace} ${selector}`, { namespace: target.namespace, selector });
  }
  return sortedValues(wants);
}

function eventWants(reads: readonly Reads[]): Pick<Wants, 'events' | 'eventsIn'> {
  const events = new Map<string, Ref>();
  const namespaces = new Set(reads.flatMap(({ eventsIn = [] }) => eventsIn));
  for (const { id, group, kind, namespace, name } of reads.flatMap(({ eventsOf = [] }) => eventsOf)) {
    if (events.size < MOST_EVENT_SUBJECTS) events.set(id, { group, kind, namespace, name });
    else if (!events.has(id)) namespaces.add(eventNamespace(namespace));
  }
  return { events: sortedValues(events), eventsIn: [...namespaces].sort() };
}

/** The Pods and Events that explain the causes, those that block the most first. */
function evidenceReads(graph: ResolvedGraph, roots: readonly RootCause[], selected: Iterable<NodeId>): Reads {
  const chosen = [...selected].flatMap((id) => graph.find(id) ?? []);
  const causes = roots
    .filter((root) => !root.reach.isCycle)
    .sort((a, b) => b.reach.blocks.length - a.reach.blocks.length)
    .map((root) => root.members[0])
    .filter(({ state, status }) => state === 'failed' || state === 'terminating' || status.why.is === 'unhealthy');
  // A retry shows its last failure only in its Events.
  const retrying = graph.activeFlux.filter(({ progress }) => progress?.atWork && progress.failure);
  // That admission refuses the Pods of a StatefulSet, a DaemonSet or a Job shows only in its Events.
  const unhealthy = graph.active.filter(({ status }) => status.why.is === 'unhealthy');
  const subjects = [...new Set([...chosen, ...causes, ...retrying, ...unhealthy])];
  return {
    podsOf: subjects.flatMap(({ indexed }) => indexed ?? []),
    eventsIn: graph.activeFlux
      .filter(({ attempt, flux }) => attempt?.remedy && !flux.kubeConfig)
      .map(({ flux }) => releaseNamespace(flux)),
    eventsOf: subjects.flatMap(({ indexed, status }) => {
      if (!indexed) return [];
      const troubled = status.why.is === 'unhealthy' ? status.why.troubles.map(({ pod }) => pod) : [];
      const pods = graph.index.podsOf(indexed).filter(({ object }) => !troubled.length || troubled.includes(object));
      return [indexed, ...pods.slice(0, MOST_PODS_WITH_EVENTS)].map(({ target }) => target);
    }),
  };
}

/** What the stages and the causes need read. */
export function wantsOf(
  graph: ResolvedGraph,
  roots: readonly RootCause[],
  selected: Iterable<NodeId>,
  declared: DeclaredEdges,
  ofTracers: readonly Reads[],
): Wants {
  const reads = [evidenceReads(graph, roots, selected), ...ofTracers];
  return {
    kinds: kindWants([declared.kinds, ...reads.map(({ kinds = [] }) => kinds)]),
    pods: podWants(reads.flatMap(({ podsOf = [] }) => podsOf)),
    ...eventWants(reads),
  };
}

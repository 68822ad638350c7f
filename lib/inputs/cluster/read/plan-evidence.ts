import type { Wants } from '@/lib/analysis/wants';
import { groupBy } from '@/lib/base/collections';
import type { KindCoverage, Readability } from '@/lib/kube/coverage';
import { eventNamespace } from '@/lib/kube/events';
import type { Resource } from './discovery';
import { mayRead, type Reach } from './plan-kinds';
import type { UseReflector } from './reflector-pool';
import type { Query } from './requests';

/** Past this many selectors in a namespace, one watch of the whole namespace is cheaper. */
const MOST_PER_NAMESPACE = 6;
/** Past this many namespaces, the whole cluster is watched. Warning Events are few, and Pods are many. */
const MOST_NAMESPACES = { pods: 150, events: 150, warnings: 20 };
/** For each of the three, where the whole cluster may not be read. */
const MOST_WATCHES = 150;

const PODS: Resource = { apiVersion: 'v1', kind: 'Pod', plural: 'pods', namespaced: true };
const EVENTS: Resource = { apiVersion: 'v1', kind: 'Event', plural: 'events', namespaced: true };
const WARNINGS = { fieldSelector: 'type=Warning' };

type Selectors = NonNullable<Query['selectors']>;

interface Needs {
  readonly resource: Resource;
  readonly each: readonly { readonly namespace: string; readonly selectors: Selectors }[];
  /** What one watch selects that stands for many. */
  readonly widest?: Selectors;
  readonly mostNamespaces: number;
}

type Answer = readonly [namespace: string, status: Readability];

/** By selectors, else by whole namespaces, else in the whole cluster. Gives the answer of each watch. */
function watch(use: UseReflector, { resource, each, widest, mostNamespaces }: Needs, reach: Reach): Answer[] {
  const statusOf = (namespace: string | undefined, selectors: Selectors | undefined) =>
    use({ group: '', kind: resource.kind, resource, namespace, selectors }).status;
  const all = [...groupBy(each, ({ namespace }) => namespace)];
  const allowed = all.filter(([namespace]) => mayRead(reach, namespace));

  if (allowed.length > mostNamespaces && !reach.namespaces.length) {
    // Empty selectors keep it apart from the reflector that only discovers the kind.
    const status = statusOf(undefined, widest ?? {});
    if (status === 'read' || status === 'pending') return allowed.map(([namespace]) => [namespace, status]);
  }
  const mostSelectors = Math.max(1, Math.min(MOST_PER_NAMESPACE, MOST_WATCHES / allowed.length));
  return allowed.flatMap(([namespace, needs], place): Answer[] => {
    if (place >= MOST_WATCHES) return [[namespace, 'unread']];
    const selectors = needs.length > mostSelectors ? [widest] : needs.map((need) => need.selectors);
    return selectors.map((one) => [namespace, statusOf(namespace, one)]);
  });
}

/** Never `read`: only some objects were asked for, so one that is not here need not be absent. */
function coverageOf({ plural }: Resource, answers: readonly Answer[]): KindCoverage {
  const namespaces = Object.fromEntries(answers.filter(([, status]) => status !== 'read'));
  const partlyRead = [...new Set(answers.map(([namespace]) => namespace))].filter(
    (namespace) => !Object.hasOwn(namespaces, namespace),
  );
  return { status: 'unread', resource: plural, namespaced: true, namespaces, partlyRead };
}

const escaped = (value: string) => value.replace(/[\\,=]/g, '\\$&');

/** Reads all the Pods and Events that are wanted, with a bounded number of watches. */
export function planEvidence(use: UseReflector, wants: Wants, reach: Reach): Record<string, KindCoverage> {
  const pods: Needs = {
    resource: PODS,
    each: wants.pods.map(({ namespace, selector }) => ({ namespace, selectors: { labelSelector: selector } })),
    mostNamespaces: MOST_NAMESPACES.pods,
  };
  const events: Needs = {
    resource: EVENTS,
    each: wants.events.map(({ namespace, kind, name }) => ({
      namespace: eventNamespace(namespace),
      selectors: { fieldSelector: `involvedObject.kind=${escaped(kind)},involvedObject.name=${escaped(name)}` },
    })),
    mostNamespaces: MOST_NAMESPACES.events,
  };
  const warnings: Needs = {
    resource: EVENTS,
    each: wants.eventsIn.map((namespace) => ({ namespace, selectors: WARNINGS })),
    widest: WARNINGS,
    mostNamespaces: MOST_NAMESPACES.warnings,
  };
  const ofPods = watch(use, pods, reach);
  const ofEvents = [...watch(use, events, reach), ...watch(use, warnings, reach)];
  // Only a workload's cause depends on whether its Events were read, and each change of coverage costs a whole analysis.
  const withWorkloads = new Set(wants.pods.map(({ namespace }) => namespace));
  return {
    Pod: coverageOf(PODS, ofPods),
    Event: coverageOf(
      EVENTS,
      ofEvents.filter(([namespace]) => withWorkloads.has(namespace)),
    ),
  };
}

import { groupBy } from '../../base/collections';
import { FLUX_KINDS } from '../../flux/kinds';
import { tidy } from '../../flux/messages/tidy';
import { resourceName } from '../../flux/resource-name';
import { conditionNamed, conditionsOf } from '../../kube/conditions';
import { at, text, texts, time } from '../../kube/fields';
import { core, CRD, type GroupKind, isNamespace, WORKLOAD_KINDS } from '../../kube/group-kind';
import { API_SERVICE, isBuiltInFinalizer, remainsOf } from '../../kube/namespace-deletion';
import { type Target, targetOf } from '../../kube/ref';
import { explainApiService, explainHolder } from '../causes/namespace-deletion';
import type { Graph } from '../graph/graph';
import { kindsIn } from '../graph/reads';
import { timeLimitOf } from '../graph/waits';
import type { ClusterIndex } from '../index/cluster-index';
import { GRACE } from '../index/grace-periods';
import type { IndexedObject } from '../index/indexed-object';
import type { Tracer } from './tracer';

/** Those that can be read and that controllers put finalizers on. Any other kind is found by its CRD. */
const KNOWN_KINDS: readonly GroupKind[] = [
  ...FLUX_KINDS,
  ...WORKLOAD_KINDS,
  ...['Service', 'ConfigMap', 'PersistentVolumeClaim', 'ServiceAccount'].map(core),
  { group: 'networking.k8s.io', kind: 'Ingress' },
];

function kindOf(index: ClusterIndex, resource: string): GroupKind[] {
  const known = KNOWN_KINDS.find(
    (kind) => [resourceName(kind, index.coverage), kind.group].filter(Boolean).join('.') === resource,
  );
  const spec = index.get(targetOf(CRD, '', resource).id)?.object.spec;
  if (known) return [known];
  return spec ? [{ group: text(at(spec, 'group')), kind: text(at(spec, 'names', 'kind')) }] : [];
}

const finalizersOf = ({ object }: IndexedObject) =>
  texts(object.metadata.finalizers).filter((finalizer) => !isBuiltInFinalizer(finalizer));

/** Objects with the same finalizers have one remedy, so one stands for all. A Flux object has reasons of its own. */
function holdersIn(graph: Graph, namespace: string, kinds: readonly GroupKind[]): Target[] {
  const holders = kinds
    .flatMap((kind) => graph.index.inNamespace(kind, namespace))
    .filter((indexed) => indexed.object.metadata.deletionTimestamp && finalizersOf(indexed).length);
  const isAwaited = ({ target }: IndexedObject) => graph.find(target.id)?.incoming.some(({ hold }) => hold);
  return [...groupBy(holders, (indexed) => (indexed.flux ? indexed.target.id : finalizersOf(indexed).join())).values()]
    .flatMap((alike) => alike.find(isAwaited) ?? alike.slice(0, 1))
    .map(({ target }) => target);
}

const availabilityOf = ({ object }: IndexedObject) => conditionNamed(conditionsOf(object), 'Available');

function isDown(index: ClusterIndex, service: Target): boolean {
  const indexed = index.get(service.id);
  return indexed ? availabilityOf(indexed)?.status !== 'True' : index.presenceOf(service) !== 'absent';
}

/** A Namespace that stays in deletion leads to the object whose finalizer holds it, or the APIService that is down. */
export const namespaceDeletion: Tracer = {
  trace(node, graph, clock) {
    const { index } = graph;
    const object = node.indexed?.object;
    const deleted = time(object?.metadata.deletionTimestamp);
    if (!object || !isNamespace(node.target) || deleted === undefined) return undefined;

    const { resources, apiServices } = remainsOf(object);
    const kinds = resources.flatMap((resource) => kindOf(index, resource));
    const services = apiServices.map((name) => targetOf(API_SERVICE, '', name));
    const reads = { kinds: [...kindsIn('', CRD), ...kindsIn(node.target.name, ...kinds), ...services] };
    if (!timeLimitOf(node).gaveUp && !clock.hasPassed(deleted + GRACE.deletion)) return { reads };
    const holding = (reason: string) => (to: Target) => ({
      to,
      hold: { is: 'not-ready', reason, gaveUp: true } as const,
    });
    return {
      reads,
      behind: [
        ...holdersIn(graph, node.target.name, kinds).map(holding('its finalizer has not been removed')),
        ...services.filter((service) => isDown(index, service)).map(holding('it does not answer')),
      ],
    };
  },

  status({ target, indexed }, usual) {
    if (target.namespace || !indexed) return usual;
    const { message = '', since } = availabilityOf(indexed) ?? {};
    return { state: 'failed', message: tidy(`Not available${message && `: ${message}`}`), since };
  },

  explain: (node, graph) => (node.target.namespace ? explainHolder(graph, node) : explainApiService(node)),
};

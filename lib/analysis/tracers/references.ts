import { say } from '../../base/sentence';
import { readability } from '../../kube/coverage';
import { time } from '../../kube/fields';
import { isCustomResource } from '../../kube/group-kind';
import { kubectl } from '../../kube/kubectl';
import { missingConfigs } from '../../kube/missing-config';
import type { KubeObject } from '../../kube/object';
import { type Target, targetOf } from '../../kube/ref';
import { thirdPartyKindOf } from '../../kube/third-party/kinds';
import { ownErrorOf, readyConditionOf, saysReady } from '../../kube/third-party/own-error';
import { type Reference, referencesOf } from '../../kube/third-party/references';
import { fullName, listed } from '../../report/words';
import { explainMissing } from '../causes/absent';
import { blockingEdgesTo, type Graph, type GraphNode } from '../graph/graph';
import { heldUpBy, timeLimitOf } from '../graph/waits';
import type { Clock } from '../index/clock';
import type { ClusterIndex } from '../index/cluster-index';
import { GRACE } from '../index/grace-periods';
import { makerKinds } from '../index/makers';
import { run } from '../words/explanation';
import { soonestTimeout, whereDeclared } from '../words/waiters';
import { unreadyMakers } from './maker';
import type { Lead, Tracer } from './tracer';
import { isAwaited } from './workloads';

/** `ClusterIssuer` for `Issuer`: a reference that leaves its kind out means the namespaced one. */
const clusterWide = ({ group, kind, name }: Target) => targetOf({ group, kind: `Cluster${kind}` }, '', name);

function isAbsent({ coverage }: ClusterIndex, { target, rule }: Reference): boolean {
  const status = readability(coverage, target);
  return !!rule.isDeclared && (status === 'read' || (status === 'forbidden' && !!rule.groupFromError));
}

function leadBy(graph: Graph, node: GraphNode, object: KubeObject, reference: Reference, clock: Clock): Lead[] {
  const { index } = graph;
  const { target, rule } = reference;
  const limit = timeLimitOf(node);
  const found = index.get(target.id) ?? index.get(targetOf(target, '', target.name).id);
  if (!found) {
    if (!isAbsent(index, reference)) return [];
    const gaveUp = limit.gaveUp || clock.hasPassed((time(object.metadata.creationTimestamp) ?? 0) + GRACE.toAppear);
    return [{ to: target, hold: { is: 'not-found', reason: 'it does not exist', ...limit, gaveUp } }];
  }
  // One that cannot write its parts has an error of its own, whatever state they are in.
  if (!rule.isDeclared && ownErrorOf(object)?.type === 'Synced' && thirdPartyKindOf(object)) return [];
  // Of a kind that is not known, a reference may as well point at what waits for it.
  const isUnready = thirdPartyKindOf(object)
    ? !saysReady(found.object)
    : !saysReady(found.object) && (!!ownErrorOf(found.object) || readyConditionOf(found.object)?.status === 'False');
  const known = graph.find(found.target.id);
  if (!isUnready || (known && heldUpBy(node).has(known))) return [];
  return [{ to: found.target, hold: { is: 'not-ready', reason: 'it is not ready', ...limit } }];
}

/** The Secrets that a store or an issuer misses. Where it looks for them may be a guess, which only a maker confirms. */
function missingSecrets({ target }: GraphNode, object: KubeObject): Target[] {
  const namespace = target.namespace || thirdPartyKindOf(object)?.secretNamespace;
  return namespace ? missingConfigs(ownErrorOf(object)?.message ?? '', namespace) : [];
}

/** A custom resource that is not ready leads to what its spec refers to, if that is absent or not ready either. */
export const references: Tracer = {
  trace(node, graph, clock) {
    const object = node.indexed?.object;
    if (!object || node.flux || !isCustomResource(node.target) || object.metadata.deletionTimestamp) return undefined;

    if (!ownErrorOf(object) && (saysReady(object) || !isAwaited(node))) return undefined;

    const referred = referencesOf(object);
    const leads = referred.flatMap((reference) => leadBy(graph, node, object, reference, clock));
    const secrets = missingSecrets(node, object);
    const makers = secrets.flatMap((secret) => unreadyMakers(graph, node, secret));
    const siblings = referred.flatMap(({ target, rule }) => (rule.kind === target.kind ? clusterWide(target) : []));
    return {
      reads: { kinds: [...referred.map(({ target }) => target), ...siblings, ...secrets.flatMap(makerKinds)] },
      behind: [...(thirdPartyKindOf(object)?.inOrder ? leads.slice(0, 1) : leads), ...makers],
    };
  },

  status(node, { since }) {
    if (node.indexed) return undefined;
    return timeLimitOf(node).gaveUp || node.incoming.some(({ hold }) => hold?.gaveUp)
      ? { state: 'missing', message: 'Does not exist', since }
      : { state: 'progressing', message: 'Not there yet', since };
  },

  explain(node, graph) {
    const users = blockingEdgesTo(node).map(({ from }) => from);
    const [user = node] = users;
    const needed = say`is needed by ${listed(users.map(fullName), 2)}`;
    const sibling = graph.index.get(clusterWide(node.target).id);
    const look = kubectl('describe', user.target);
    const fix = run(
      sibling
        ? say`Set the reference's kind to ${sibling.target.kind}${whereDeclared(user)} if it means ${fullName(sibling)}:`
        : say`Create it, or correct the reference${whereDeclared(user)}:`,
      look,
      user,
      ...(sibling ? [sibling.target] : []),
    );
    if (node.state === 'missing')
      return explainMissing(graph, node, {
        summary: say`${fullName(node)} does not exist, and ${needed}.`,
        fix: [fix],
      });
    return {
      summary: say`${fullName(node)} does not exist yet, and ${needed}.`,
      outlook: 'self-heals',
      fix: [{ text: say`This clears by itself if it is still being created. If not:` }, fix],
      next: { event: 'timeout', at: soonestTimeout(node) },
    };
  },
};

import { perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import { helmActionOf } from '../../flux/kinds/helm-failures';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { CRD, isConfig, isKind, isSecret } from '../../kube/group-kind';
import { fullName, NOT_APPLIED_YET } from '../../report/words';
import { isToCome } from '../graph/edge-facts';
import { earliestWait, type Graph, type GraphEdge, type GraphNode } from '../graph/graph';
import { DECLARED, type NodeStatus } from '../graph/node-status';
import { Clock } from '../index/clock';
import { GRACE } from '../index/grace-periods';
import { nearMisses } from '../index/near-misses';

const unknown = (is: 'remote' | 'unseen' | 'forbidden', message: NodeStatus['message']): NodeStatus => ({
  state: 'unknown',
  message,
  why: { is },
});
const MISSING: NodeStatus = { state: 'missing', message: 'Does not exist', why: { is: 'missing' } };
const EXPECTED: NodeStatus = { state: 'progressing', message: 'About to be created', why: { is: 'expected' } };

const isInstallingRelease = perObject(({ activeFlux }: Graph) =>
  activeFlux.some(
    ({ flux, progress }) =>
      isHelmRelease(flux) &&
      progress?.phase === 'running' &&
      !flux.suspended &&
      helmActionOf(flux.status) === 'install',
  ),
);

/** Whether an applier is in the middle of the run that would bring it. Inventories are written only afterwards. */
function isBeingApplied(graph: Graph, node: GraphNode, clock: Clock): boolean {
  const isApplying = (applier: GraphNode | undefined) =>
    applier?.progress?.phase === 'running' && !applier.progress.checkingHealth;
  const lister = graph.ownership.listedBy(node.id);
  if (lister) return isApplying(lister);
  if (isKind(node.target, CRD) && isInstallingRelease(graph)) return true;
  // Whoever has only just created its users, as `flux bootstrap` does, may have it next in line.
  const isBrandNew = ({ progress, flux }: GraphNode) =>
    progress?.phase === 'untouched' && !clock.hasPassed((flux?.created ?? 0) + GRACE.sameApply);
  if (node.incoming.every(({ from }) => isBrandNew(from))) return true;
  // What was waited for before a run began is an old fault, which must not pass for a moment with every commit.
  const firstWait = earliestWait(node.incoming.filter(({ from }) => from.progress?.phase !== 'outdated')) ?? Infinity;
  return node.incoming.some(
    ({ from: { owner }, type }) =>
      type !== 'healthCheck' && isApplying(owner) && (owner?.flux.ready?.since ?? 0) <= firstWait,
  );
}

function inRepository(graph: Graph, node: GraphNode): NodeStatus {
  if (node.owner || node.incoming.some(isToCome)) return DECLARED;
  const perhaps = graph.find(graph.repository?.perhaps?.[node.id] ?? '');
  if (perhaps)
    return unknown('unseen', say`Not found in the files that could be read; ${fullName(perhaps)} may declare it`);
  const isDependency = node.incoming.some(({ type }) => type === 'dependsOn');
  return isDependency && graph.index.presenceOf(node.target) === 'absent'
    ? { ...MISSING, message: 'Not declared anywhere' }
    : unknown('unseen', 'Not in the repository');
}

function isExpected(graph: Graph, { target, incoming }: GraphNode): boolean {
  if (!incoming.some(isToCome)) return false;
  return (
    !incoming.some((edge) => edge.type === 'healthCheck' && edge.hold) ||
    !nearMisses(graph, target).some(({ is }) => is === 'swapped' || is === 'other-group')
  );
}

/** A health check that has not begun, by a Kustomization that has never applied anything. */
const isCheckToCome = ({ type, hold, from }: GraphEdge) =>
  type === 'healthCheck' && !hold && from.progress?.phase !== 'ready' && !from.flux?.inventory;

/** It is only declared, or stands in for the chart of what is. */
const isOnlyDeclared = ({ flux, progress, indexed, incoming }: GraphNode): boolean =>
  flux ? !progress : !indexed && incoming.every(({ from }) => from.flux && !from.progress);

/** The status of something that is referenced and was not read. */
export function placeholderStatus(graph: Graph, node: GraphNode, clock: Clock): NodeStatus {
  const { target, incoming } = node;
  const { origin } = graph.index.coverage;
  if (node.remote) return unknown('remote', 'In another cluster, which Holdup does not read');
  if (origin === 'repository') return inRepository(graph, node);
  const presence = graph.index.presenceOf(target);
  // Nothing refers to it, so it is a node only for having gone from under its owner.
  if (!incoming.length && node.owner && presence === 'absent')
    return {
      ...MISSING,
      message: `Does not exist, though its ${node.owner.target.kind} is Ready and has it in its inventory`,
    };
  if (incoming.every(({ from }) => isOnlyDeclared(from))) {
    return incoming.some(isToCome) ? DECLARED : unknown('unseen', 'Not in the dump');
  }
  const saidAbsent = incoming.some(({ hold }) => hold?.is === 'not-found');
  if (presence === 'forbidden' && !(isConfig(target) && saidAbsent))
    return unknown('forbidden', 'Holdup is not allowed to read it');
  if (isExpected(graph, node)) {
    const suspended = incoming.every(({ from }) => from.progress && from.flux?.suspended && !from.flux.deleting);
    return suspended ? { ...MISSING, message: 'Not created while its release is suspended' } : EXPECTED;
  }
  // A dump holds what its maker chose, so it proves no absence against the controller's word, nor that of a ConfigMap.
  const isAbsent =
    presence === 'absent' && (origin !== 'dump' || (!isConfig(target) && !incoming.some((edge) => edge.hold)));
  if (isAbsent && !node.owner && incoming.every(isCheckToCome)) return { ...EXPECTED, message: NOT_APPLIED_YET };
  if (saidAbsent || isAbsent) return isBeingApplied(graph, node, clock) ? EXPECTED : MISSING;
  if (isSecret(target)) return unknown('unseen', 'Secrets are never read');
  return unknown('unseen', origin === 'dump' ? 'Not in the dump' : 'Not read');
}

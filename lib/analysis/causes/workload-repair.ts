import { say, type Sentence } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { reconcileCommand, sourceFlags } from '../../flux/commands';
import { hookEventsOf, isHelmRelease } from '../../flux/kinds/helm-release';
import { isJob, isWorkload } from '../../kube/group-kind';
import { lacksLoadBalancerAddress } from '../../kube/health/helm-wait';
import type { PodTrouble } from '../../kube/health/pods';
import { type SchedulingFault, schedulingFault } from '../../kube/health/scheduling';
import { kubectl } from '../../kube/kubectl';
import { idOfObject, refOf } from '../../kube/ref';
import type { FixStep } from '../../report/report';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { stoppedControllerOf } from '../index/controllers';
import { run } from '../words/explanation';
import { whereDeclared } from '../words/waiters';

const ADVICE: Readonly<Record<PodTrouble['is'], (where: Sentence) => Sentence>> = {
  'image-pull': (where) =>
    say`Correct the image name or tag${where}. If it is right, check the pull secret and the registry`,
  'crash-loop': (where) => say`Find out from its log why it crashed, then fix or revert the change${where}`,
  exited: (where) => say`Find out from its log why it failed, and fix that${where}`,
  config: (where) => say`Create what the container refers to, or correct the reference${where}`,
  unschedulable: (where) =>
    say`Add a node that meets the requirements in the scheduler's message, or relax them${where}`,
  'not-ready': (where) => say`Find out why its Pod does not become ready, and fix that${where}`,
};

const SCHEDULING_ADVICE: Readonly<Record<SchedulingFault, (where: Sentence) => Sentence>> = {
  storage: (where) => say`Find out why its PersistentVolumeClaims have no usable volume, and fix them${where}`,
  spread: (where) => say`Relax its Pod affinity or topology spread${where}, or add a node where those rules allow it`,
  'volume-limit': () => say`Its nodes cannot attach more volumes. Move other Pods with volumes away, or add a node`,
  resources: (where) => say`Add capacity, or lower its resource requests${where}`,
  ports: (where) => say`Free the host port that it asks for, or change that port${where}`,
  selectors: (where) => say`Correct its nodeSelector or node affinity${where}, or label a node to match`,
  cordoned: () => say`Uncordon a node that it can run on`,
  taints: (where) => say`Find out why the nodes are tainted. If that is intended, give it a toleration${where}`,
  gated: () => say`Find out why the controller that owns its scheduling gate has not removed it`,
  'no-nodes': () => say`Add a node to the cluster`,
};

export function troubleAdvice(trouble: PodTrouble, where: Sentence): Sentence {
  const fault = trouble.is === 'unschedulable' && schedulingFault(trouble.message);
  if (fault) return SCHEDULING_ADVICE[fault](where);
  return trouble.lastExit.startsWith('OOMKilled') && trouble.is !== 'image-pull'
    ? say`Raise its memory limit${where}, or find out from its log why it needs more`
    : ADVICE[trouble.is](where);
}

export function lookAtPod({ pod, is, container }: PodTrouble): string {
  if (is === 'crash-loop') return kubectl('logs', refOf(pod), '-c', container, '--previous');
  return is === 'exited' ? kubectl('logs', refOf(pod), '-c', container) : kubectl('describe', refOf(pod));
}

/** A Job's template cannot be changed, and one that has failed never runs again. Helm replaces a hook's Job itself. */
function runAgain({ target, indexed, owner }: ResolvedNode): FixStep[] {
  if (!isJob(target) || !indexed || hookEventsOf(indexed.object).length) return [];
  const remove = run(say`Then delete the Job, so that it can be created again:`, kubectl('delete', target), target);
  // A release applies again only in an upgrade, which the steps that follow start.
  if (!owner || isHelmRelease(owner.flux)) return [remove];
  // Two steps, since the Job may be in another cluster than its applier.
  return [remove, run(say`To apply it again now:`, reconcileCommand(owner.flux, ...sourceFlags(owner.flux)), owner)];
}

function findAndCorrect(node: ResolvedNode, trouble: PodTrouble | undefined): FixStep {
  const where = whereDeclared(node);
  const { target, indexed } = node;
  if (trouble)
    return run(say`${troubleAdvice(trouble, where)}:`, lookAtPod(trouble), node, { id: idOfObject(trouble.pod) });
  if (isJob(target))
    return run(say`Find out why it does not complete, and fix that${where}:`, kubectl('logs', target), node);
  if (indexed && lacksLoadBalancerAddress(indexed.object))
    return run(
      say`Check that a load balancer controller serves it and has a free address, or change its type${where}:`,
      kubectl('describe', target),
      node,
    );
  const look = isWorkload(target) ? 'Find out why its Pods do not come up' : 'Find out what its controller reports';
  return run(say`${look}, and fix that${where}:`, kubectl('describe', target), node);
}

/** A controller that is down cannot deliver its own repair. */
export function repairByHand({ index }: ResolvedGraph, node: ResolvedNode): FixStep[] {
  const appliers = reachable<ResolvedNode>([node], ({ owner }) => (owner ? [owner] : []));
  const isNeeded = [...appliers]
    .flatMap(({ flux }) => (flux ? [flux, index.sourceOf(flux) ?? flux] : []))
    .some((flux) => stoppedControllerOf(index, flux)?.target.id === node.id);
  const words = say`Flux cannot apply a commit while this controller is down. Commit the fix, then also make it directly in the cluster:`;
  return isNeeded ? [run(words, kubectl('edit', node.target), node)] : [];
}

/** What to do about an object that will not become healthy by itself. */
export const repair = (node: ResolvedNode, trouble: PodTrouble | undefined): FixStep[] => [
  findAndCorrect(node, trouble),
  ...runAgain(node),
];

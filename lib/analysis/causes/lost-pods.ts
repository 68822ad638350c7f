import { SECOND } from '../../base/duration';
import { say, type Sentence } from '../../base/sentence';
import type { Failure } from '../../flux/failure';
import type { FluxObject } from '../../flux/flux-object';
import { isHelmRelease, releaseName, releaseNamespace } from '../../flux/kinds/helm-release';
import { isWaitFailure, namedHealthTargets } from '../../flux/messages/health';
import { briefly, quoted } from '../../flux/messages/tidy';
import { parseId } from '../../flux/parse-id';
import type { ClusterEvent } from '../../kube/events';
import { isWorkload } from '../../kube/group-kind';
import { idOfObject } from '../../kube/ref';
import type { Evidence } from '../../report/report';
import { fullName, mention } from '../../report/words';
import type { FailingPods } from '../edges/remediation';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { timeoutOf } from '../index/grace-periods';
import { eventAbout, evidence, type Explanation, run } from '../words/explanation';
import { podEvidence, podFault, tellingEvent } from '../words/pods';
import { lookAtPod, troubleAdvice } from './workload-repair';

// Why a release's Pods did not come up, when a rollback or an uninstall has taken them away or soon will.

/** Kubernetes generates names without vowels, which tells `web-5d8f7c9b6-x2x4z` from a neighbour's `web-postgres-0`. */
const GENERATED_SUFFIX = /^((-[b-df-hj-np-tv-z\d]{6,10})?-[b-df-hj-np-tv-z\d]{5}|-[b-df-hj-np-tv-z\d]{6,10}|-\d+)?$/;

const isNamedAfter = (name: string, prefix: string) => name === prefix || name.startsWith(`${prefix}-`);

/** Whether a name is of a release's making: it begins with the release's name, and with no longer one of a neighbour. */
function namedAfterRelease({ fluxNodes }: ResolvedGraph, flux: FluxObject): (name: string) => boolean {
  const own = releaseName(flux);
  const longer = fluxNodes
    .filter((other) => isHelmRelease(other.flux) && releaseNamespace(other.flux) === releaseNamespace(flux))
    .map((other) => releaseName(other.flux))
    .filter((name) => name.startsWith(`${own}-`));
  return (name) => isNamedAfter(name, own) && !longer.some((other) => isNamedAfter(name, other));
}

/** The Warning Events of the failed action's workloads and Pods, which outlive them by an hour. */
function eventsOfAction(graph: ResolvedGraph, node: FluxNode, failure: Failure): ClusterEvent[] {
  const { index, ownership } = graph;
  const { flux } = node;
  const namespace = releaseNamespace(flux);
  const named = namedHealthTargets(failure.message, namespace);
  const workloads = named.length ? named : ownership.appliedBy(node).filter(isWorkload);
  // An uninstalled release has no inventory left, and its workloads are mostly named after it.
  const isOwnName = workloads.length
    ? (name: string) =>
        workloads.some((each) => name.startsWith(each.name) && GENERATED_SUFFIX.test(name.slice(each.name.length)))
    : namedAfterRelease(graph, flux);
  const isOwn = ({ about }: ClusterEvent) => !index.get(about)?.flux && isOwnName(parseId(about).name);
  const began = (failure.at ?? 0) - flux.timeout - 10 * SECOND;
  return index.eventsIn(namespace).filter((event) => (event.at ?? 0) >= began && isOwn(event));
}

export interface LostPods {
  /** To follow "because". */
  readonly fault: Sentence;
  readonly evidence: readonly Evidence[];
  readonly advice: Sentence;
}

function wordsForPods(node: FluxNode, { workload, trouble }: FailingPods): LostPods {
  const subject = { id: workload.id, target: workload };
  return {
    fault: say`${fullName(subject)} ${podFault(subject, trouble) ?? 'did not become ready'}`,
    evidence: [podEvidence(subject, trouble)],
    advice: say`${troubleAdvice(trouble, say` in the values or chart of ${fullName(node)}`)}.`,
  };
}

/** From what Holdup saw before they went, or else from their Events. */
export function lostPodsOf(graph: ResolvedGraph, node: FluxNode, failure: Failure): LostPods | undefined {
  if (!node.attempt?.remedy || node.flux.kubeConfig || !isWaitFailure(failure.message)) return undefined;
  const { pods } = node.attempt;
  const seen = pods && wordsForPods(node, pods);
  if (seen && podFault(node, pods.trouble)) return seen;
  const event = tellingEvent(eventsOfAction(graph, node, failure));
  if (!event) return seen;
  const subject = eventAbout(parseId(event.about));
  return {
    fault: say`its Pods did not come up; an Event says: ${briefly(subject, event.message)}`,
    evidence: [
      evidence(
        'event',
        node,
        say`Event of ${mention(event.about)}: ${quoted(subject, `${event.reason}: ${event.message}`)}`,
      ),
    ],
    advice: say`Fix the error from the Event in the release's values or chart, and commit. If its Pods are only slow, raise spec.timeout.`,
  };
}

export function explainDoomed(node: FluxNode, pods: FailingPods, remedy: string): Explanation {
  const { fault, evidence: found, advice } = wordsForPods(node, pods);
  return {
    summary: say`${fullName(node)} will be ${remedy}, because ${fault}.`,
    outlook: 'needs-action',
    evidence: found,
    fix: [
      run(say`${advice} To inspect the Pod before it is removed:`, lookAtPod(pods.trouble), pods.workload, {
        id: idOfObject(pods.trouble.pod),
      }),
    ],
    next: { event: 'timeout', at: timeoutOf(node.flux) },
  };
}

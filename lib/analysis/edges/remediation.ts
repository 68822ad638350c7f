import { type Failure, isHealthFailure } from '../../flux/failure';
import { plannedRemedy } from '../../flux/kinds/helm-failures';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { trueCondition } from '../../kube/conditions';
import { isBackOff, isOfOldTemplate, type PodTrouble, podTroubles } from '../../kube/health/pods';
import type { Target } from '../../kube/ref';
import type { EdgeSpec } from '../graph/edge-facts';
import type { GraphNode } from '../graph/graph';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';

// A release that rolls back or uninstalls takes its own evidence away, again and again. It is the cause throughout.

/** Why a release's Pods do not, or did not, come up. */
export interface FailingPods {
  readonly workload: Target;
  readonly trouble: PodTrouble;
}

function failingPodsBehind({ index }: IndexedCluster, edges: readonly EdgeSpec[]): FailingPods | undefined {
  const all = edges.flatMap(({ to: workload, hold, remote }) => {
    const indexed = hold && !remote ? index.get(workload.id) : undefined;
    const [trouble] = indexed
      ? podTroubles(
          indexed.object,
          index.podsOf(indexed).map(({ object }) => object),
        )
      : [];
    // A Pod that its StatefulSet has not replaced says nothing of this attempt.
    return indexed && trouble && !isOfOldTemplate(indexed.object, trouble.pod) ? { workload, trouble } : [];
  });
  return all.find(({ trouble }) => isBackOff(trouble)) ?? all[0];
}

/** What is known of a release's attempt at one chart and one set of values. */
export interface ReleaseAttempt {
  /** As seen now, or before they went. */
  readonly pods: FailingPods | undefined;
  /** Set from the moment at which it is certain to come, or has come. */
  readonly remedy: Failure['remedy'];
}

export function releaseAttemptOf(
  cluster: IndexedCluster,
  { flux, progress }: FluxEntry,
  health: readonly EdgeSpec[],
  before: GraphNode | undefined,
): ReleaseAttempt | undefined {
  if (!isHelmRelease(flux) || !progress || !(progress.failure || progress.atWork)) return undefined;
  const { failure, generation, revision } = progress;
  const isSameAttempt = before?.progress?.generation === generation && before.progress.revision === revision;
  const earlier = isSameAttempt && (failure || before.progress.atWork) ? before.attempt : undefined;

  const seen = failingPodsBehind(cluster, health);
  const isHopeless = !!seen && isBackOff(seen.trouble);
  // Each retry starts its Pods anew, and they take a while to fail as the last did.
  const pods =
    isHopeless || !(failure && earlier?.pods && isBackOff(earlier.pods.trouble))
      ? (seen ?? earlier?.pods)
      : earlier.pods;
  const hasTimedOut = !!failure && isHealthFailure(flux, failure);
  const isCertain =
    (isHopeless || hasTimedOut) && !trueCondition(flux.conditions, 'Stalled') && !(failure?.final && !earlier?.remedy);
  return {
    pods,
    remedy: failure?.remedy ?? (isCertain ? plannedRemedy(flux) : undefined) ?? (failure && earlier?.remedy),
  };
}

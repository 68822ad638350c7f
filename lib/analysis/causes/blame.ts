import { earliest, MINUTE, SECOND } from '../../base/duration';
import { reachable } from '../../base/traverse';
import { SUCCESS } from '../../flux/failure';
import { gitUrlOf, revisionOf } from '../../flux/flux-object';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isKustomization } from '../../flux/kinds/kustomization';
import { isHelmChart } from '../../flux/kinds/sources';
import { unreachableCluster } from '../../flux/messages/errors';
import { isManifestError } from '../../flux/messages/manifest-errors';
import { compareUrl } from '../../flux/revision';
import { conditionNamed, conditionsOf } from '../../kube/conditions';
import { at, fields, records, text, time } from '../../kube/fields';
import { isDeployment, isJob, isWorkload } from '../../kube/group-kind';
import { causesByMember } from '../../report/chains';
import { type BlamedCommit, type Cause, causeId, needsPerson, type Report } from '../../report/report';
import { hasPendingSpec, revisionUnderCheck } from '../graph/due';
import { blockingEdgesTo, type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { GRACE } from '../index/grace-periods';
import type { IndexedObject } from '../index/indexed-object';
import { unreadyPodsOf } from '../tracers/workloads';

// Which commit brought a cause. A wrong commit gets reverted at 3 a.m., so in doubt none is named.

/** How long after an apply a fault may appear and still be blamed on it. History records when the apply ended. */
const SOON_AFTER = { from: -30 * SECOND, to: 2 * MINUTE };

const MOST_REMEMBERED = 1000;

const REGISTRY_FAULT = /unauthorized|authoriz|denied|dial tcp|timeout|no such host|too ?many ?requests|x509/i;

type Range = Pick<BlamedCommit, 'lastGood' | 'firstBad'>;
type Attempts = Readonly<Record<'first' | 'last', number>>;

/** The commits of the errors that have shown since their applier last succeeded, by the error's sentence. */
export type Blames = ReadonlyMap<string, BlamedCommit>;

/** A Deployment that once came up in full and broke later was not broken by its manifest. */
function neverRolledOut({ target, object }: IndexedObject): boolean {
  const { currentRevision, updateRevision, updatedNumberScheduled, desiredNumberScheduled } = fields(object.status);
  const progressing = conditionNamed(conditionsOf(object), 'Progressing');
  if (isDeployment(target)) return !!progressing && progressing.reason !== 'NewReplicaSetAvailable';
  return isJob(target) || currentRevision !== updateRevision || updatedNumberScheduled !== desiredNumberScheduled;
}

/** Whether the node's trouble is of a kind that a change to its manifest brings. */
function followsFromManifest(node: ResolvedNode): boolean {
  const { flux, indexed, progress, status } = node;
  if (node.state === 'suspended' || node.state === 'terminating' || status.why.is === 'overdue') return false;
  if (!flux) {
    const troubles = status.why.is === 'unhealthy' ? status.why.troubles : [];
    const isRegistry = troubles.some(({ is, message }) => is === 'image-pull' && REGISTRY_FAULT.test(message));
    return !!indexed && isWorkload(node.target) && neverRolledOut(indexed) && !isRegistry;
  }
  const failure = progress?.failure;
  if (failure && unreachableCluster(failure.message)) return false;
  if (
    status.why.is === 'doomed' ||
    (isHelmRelease(flux) && /^(Install|Upgrade|Test)Failed$/.test(failure?.reason ?? ''))
  )
    return true;
  return hasPendingSpec(node) || (isKustomization(flux) && isManifestError(failure?.message ?? ''));
}

/** When the attempts began that went wrong, which may be a whole timeout before they failed. */
function attemptsOf(graph: ResolvedGraph, { flux, indexed }: ResolvedNode, cause: Cause): Attempts {
  const [last] = records(flux?.status.history);
  const pods = indexed && !flux ? unreadyPodsOf(graph, indexed) : [];
  const starts = [
    ...pods.flatMap(({ object }) => time(object.metadata.creationTimestamp) ?? []),
    ...(last?.status === 'failed' ? [time(last.lastDeployed) ?? NaN] : []),
  ].sort((a, b) => a - b);
  return { first: earliest(time(cause.since), starts[0]) ?? NaN, last: starts.at(-1) ?? NaN };
}

/** `status.history` has an entry for each content and outcome, with the last revision that had them. */
function rangeOf(applier: FluxNode, isOwnFault: boolean, attempts: Attempts): Range | undefined {
  const { flux, progress } = applier;
  const [applied, tried] = [revisionOf(flux), progress?.revision];
  const runs = records(flux.status.history).map((entry) => ({
    revision: text(at(entry, 'metadata', 'revision')),
    passed: entry.lastReconciledStatus === SUCCESS,
    digest: entry.digest,
    at: time(entry.firstReconciled) ?? NaN,
  }));
  const [last, before] = runs;
  if (!applied || !tried) return undefined;
  if (tried !== applied) {
    if ([last, before].some((run) => run && !run.passed && run.revision === applied)) return undefined;
    // The fix may be on its way already, with the Pods of an earlier commit still there.
    const earlier = runs.findLast(({ passed, at: ended }) => !isOwnFault && !passed && ended >= attempts.last);
    if (earlier && earlier.revision !== tried) return { lastGood: applied, firstBad: earlier.revision };
    const isSameContent = !isOwnFault && last?.revision === tried && !!last.digest && last.digest === before?.digest;
    const reachedIt = isOwnFault || revisionUnderCheck(applier);
    return reachedIt && !isSameContent ? { lastGood: applied, firstBad: tried } : undefined;
  }
  if (!last?.passed || !before?.passed || before.revision === applied || isOwnFault) return undefined;
  const after = attempts.first - last.at;
  return after >= SOON_AFTER.from && after <= SOON_AFTER.to
    ? { lastGood: before.revision, firstBad: applied }
    : undefined;
}

function blameOf(graph: ResolvedGraph, cause: Cause): BlamedCommit | undefined {
  const members = cause.nodes.flatMap((id) => graph.find(id) ?? []);
  // What is missing has no manifest, nor has a generated chart: the commit changed what refers to it.
  const suspects = members.flatMap((node) =>
    node.state === 'missing' || (isHelmChart(node.target) && !node.owner && hasPendingSpec(node))
      ? blockingEdgesTo(node).map(({ from }) => from)
      : node,
  );
  for (const suspect of suspects.filter(followsFromManifest)) {
    const attempts = attemptsOf(graph, suspect, cause);
    const line = reachable<ResolvedNode>([suspect], (node) =>
      node.owner && (!isKustomization(node.target) || hasPendingSpec(node)) ? [node.owner] : [],
    );
    for (const applier of line) {
      if (!isFluxNode(applier) || !isKustomization(applier.flux)) continue;
      const isOwnFault = applier === suspect && isManifestError(applier.progress?.failure?.message ?? '');
      const range = applier === suspect && !isOwnFault ? undefined : rangeOf(applier, isOwnFault, attempts);
      if (!range) continue;
      const source = graph.index.sourceOf(applier.flux);
      const url = source && compareUrl(gitUrlOf(source), range.lastGood, range.firstBad);
      return { ...range, ...(url && { compareUrl: url }), applier: applier.id, ...(source && { source: source.id }) };
    }
  }
  return undefined;
}

/**
 * A cause keeps its commit, or its lack of one, for as long as it is the same fault: later commits did not cause it. While
 * Flux tries a later commit the cause is gone, so `blames` knows the error when it returns.
 */
export function blameCommits(
  graph: ResolvedGraph,
  explained: readonly Cause[],
  previous: { readonly report: Report; readonly blames?: Blames } | undefined,
): { causes: Cause[]; blames: Blames } {
  const known = causesByMember(previous?.report.causes ?? []);
  const hasNotRecovered = ([, { applier, lastGood }]: [string, BlamedCommit]) => {
    const flux = graph.find(applier)?.flux;
    return !!flux && revisionOf(flux) === lastGood;
  };
  const blames = new Map([...(previous?.blames ?? [])].filter(hasNotRecovered).slice(-MOST_REMEMBERED));
  const causes = explained.map((cause) => {
    if (!needsPerson(cause)) return cause;
    const before = known.get(causeId(cause));
    const isSameFault = before && needsPerson(before) && before.summary === cause.summary;
    // Events and statuses come on separate watches, so the first moments may not show all.
    const isFresh = graph.now - (time(cause.since) ?? 0) < GRACE.sameApply;
    const isSettled = isSameFault && (before.commit || !isFresh);
    const commit = isSettled ? before.commit : (blames.get(cause.summary) ?? blameOf(graph, cause));
    if (commit) blames.set(cause.summary, commit);
    return commit ? { ...cause, commit } : cause;
  });
  return { causes, blames };
}

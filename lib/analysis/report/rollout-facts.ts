import { isoTime, SECOND } from '../../base/duration';
import { type FluxObject, gitUrlOf } from '../../flux/flux-object';
import { isHelmChart, isHelmRepository, isSource } from '../../flux/kinds/sources';
import { repositoryPage } from '../../flux/revision';
import { at, time } from '../../kube/fields';
import type { ReportNode, Writable } from '../../report/report';
import { hasPendingSpec, revisionUnderCheck, untriedChange } from '../graph/due';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { controllerOf } from '../index/controllers';

/** Whether a run is to come that may end otherwise than the last one did. */
function isUntried(node: FluxNode): boolean {
  const { flux, progress, status } = node;
  if (isSource(flux) || status.why.is === 'overdue' || status.why.is === 'refused') return false;
  if (progress?.phase === 'waiting' && hasPendingSpec(node)) return true;
  const change = untriedChange(node);
  // A Kustomization stalls on its spec, before it looks at any revision.
  return change === 'spec' || (!!change && !(progress?.failure?.final && flux.rules.applies?.buildsPath));
}

function addSourceFacts(flux: FluxObject, written: Writable<ReportNode>): void {
  const fetchedAt = time(at(flux.status.artifact, 'lastUpdateTime'));
  const [repositoryUrl, branch] = [repositoryPage(gitUrlOf(flux)), flux.rules.references.branch?.(flux.spec)];
  if (fetchedAt) written.fetchedAt = isoTime(fetchedAt);
  if (repositoryUrl) written.repositoryUrl = repositoryUrl;
  if (branch) written.branch = branch;
}

/** What `lib/report/rollouts` needs in order to tell whether a revision is live. */
export function addRolloutFacts({ index }: ResolvedGraph, node: FluxNode, written: Writable<ReportNode>): void {
  const { flux, state, progress } = node;
  if (!progress) return;
  const [origin, checking] = [flux.rules.progress.originRevision(flux), revisionUnderCheck(node)];
  if (origin) written.originRevision = origin;
  if (checking) written.checkingRevision = checking;
  if (state !== 'ready' && hasPendingSpec(node)) written.specPending = true;
  if (state === 'blocked' && progress.failure) written.failing = true;
  if (isUntried(node)) written.untried = true;
  const requeue = flux.dependencies.length > 0 && (state !== 'ready' || written.untried) && controllerOf(index, flux);
  if (requeue) written.requeueSeconds = requeue.requeueDependency / SECOND;
  if (isSource(flux) && !isHelmChart(flux) && !isHelmRepository(flux)) addSourceFacts(flux, written);
}

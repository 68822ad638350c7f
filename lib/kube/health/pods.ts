import { MINUTE, SECOND } from '../../base/duration';
import { conditionNamed, conditionsOf, trueCondition } from '../conditions';
import { at, fields, type Fields, integer, records, text, time } from '../fields';
import type { KubeObject } from '../object';

/** What keeps a Pod from being ready. */
export interface PodTrouble {
  readonly pod: KubeObject;
  readonly is: 'image-pull' | 'crash-loop' | 'config' | 'unschedulable' | 'exited' | 'not-ready';
  readonly reason: string;
  readonly message: string;
  readonly container: string;
  readonly image: string;
  /** How the container last ended: `OOMKilled, exit code 137`. */
  readonly lastExit: string;
}

const WORST_FIRST: readonly PodTrouble['is'][] = [
  'image-pull',
  'crash-loop',
  'config',
  'unschedulable',
  'exited',
  'not-ready',
];
const PULL_REASONS = new Set(['ImagePullBackOff', 'ErrImagePull', 'InvalidImageName', 'ErrImageNeverPull']);
const CONFIG_REASONS = new Set(['CreateContainerConfigError', 'CreateContainerError', 'RunContainerError']);

const byGravity = (a: PodTrouble, b: PodTrouble) =>
  WORST_FIRST.indexOf(a.is) - WORST_FIRST.indexOf(b.is) || (a.pod.metadata.name < b.pod.metadata.name ? -1 : 1);

/** Kubernetes is backing off, and will meet the same thing again. */
export const isBackOff = ({ is }: PodTrouble): boolean => is === 'image-pull' || is === 'crash-loop';

/** It was ready for a while in its present run, so its restarts are history. */
function hasServed(pod: KubeObject, status: Fields): boolean {
  const started = time(at(status.state, 'running', 'startedAt'));
  const unready = conditionNamed(conditionsOf(pod), 'Ready')?.since;
  return started !== undefined && unready !== undefined && unready - started > MINUTE;
}

/** The kubelet's shortest back-off is 10 seconds, and its times are whole seconds. */
function startedAfterBackOff({ state, lastState }: Fields): boolean {
  const started = time(at(state, 'running', 'startedAt') ?? at(state, 'terminated', 'startedAt'));
  const ended = time(at(lastState, 'terminated', 'finishedAt'));
  return started !== undefined && ended !== undefined && started - ended >= 9 * SECOND;
}

function containerTrouble(pod: KubeObject, status: Fields): PodTrouble | undefined {
  if (status.ready === true || at(status.state, 'terminated', 'exitCode') === 0) return undefined;
  const waiting = fields(at(status.state, 'waiting'));
  const ended = fields(at(status.state, 'terminated') ?? at(status.lastState, 'terminated'));
  const exitCode = integer(ended.exitCode);
  const container = text(status.name);
  const declared = [...records(at(pod.spec, 'containers')), ...records(at(pod.spec, 'initContainers'))].find(
    ({ name }) => name === container,
  );
  const trouble = (is: PodTrouble['is'], reason: string): PodTrouble => ({
    pod,
    is,
    reason,
    message: text(waiting.message),
    container,
    image: text(declared?.image ?? status.image),
    lastExit: exitCode === undefined ? '' : `${text(ended.reason) || 'ended'}, exit code ${exitCode}`,
  });
  const reason = text(waiting.reason);
  if (PULL_REASONS.has(reason)) return trouble('image-pull', reason);
  // Between two back-offs the container runs for a moment, which is no recovery.
  const restartsAgain = (integer(status.restartCount) ?? 0) >= 3 || startedAfterBackOff(status);
  if (reason === 'CrashLoopBackOff' || (exitCode && restartsAgain && !hasServed(pod, status)))
    return trouble('crash-loop', 'CrashLoopBackOff');
  if (CONFIG_REASONS.has(reason)) return trouble('config', reason);
  return at(status.state, 'terminated')
    ? trouble('exited', text(ended.reason))
    : trouble('not-ready', reason || 'not ready');
}

function troubleOf(pod: KubeObject): PodTrouble | undefined {
  const conditions = conditionsOf(pod);
  if (trueCondition(conditions, 'Ready') || at(pod.status, 'phase') === 'Succeeded') return undefined;
  const scheduled = conditionNamed(conditions, 'PodScheduled');
  if (scheduled?.status === 'False') {
    const { reason, message } = scheduled;
    return { pod, is: 'unschedulable', reason, message, container: '', image: '', lastExit: '' };
  }
  const containers = [
    ...records(at(pod.status, 'initContainerStatuses')),
    ...records(at(pod.status, 'containerStatuses')),
  ];
  return containers.flatMap((status) => containerTrouble(pod, status) ?? []).sort(byGravity)[0];
}

/** A Deployment's old Pods may go on crashing while their fix rolls out, so only the newest template counts. */
function ofNewestTemplate(workload: KubeObject, pods: readonly KubeObject[]): readonly KubeObject[] {
  const template = (pod: KubeObject) => at(pod.metadata, 'labels', 'pod-template-hash');
  // The newest Pod may be an old one's replacement, so the Deployment's own word comes first.
  const progress = conditionNamed(conditionsOf(workload), 'Progressing')?.message ?? '';
  const named = /"[^"]*-(\w+)"/.exec(progress)?.[1];
  if (named && pods.some(template)) return pods.filter((pod) => template(pod) === named);
  const created = (pod: KubeObject) => time(pod.metadata.creationTimestamp) ?? 0;
  const newest = pods.reduce((at, pod) => Math.max(at, created(pod)), 0);
  const templates = new Set(pods.filter((pod) => created(pod) === newest).map(template));
  return pods.filter((pod) => templates.has(template(pod)));
}

/** An evicted Pod stays around after it has been replaced. */
const isReplaced = (workload: KubeObject, pod: KubeObject) =>
  !!pod.metadata.deletionTimestamp || (workload.kind === 'Deployment' && at(pod.status, 'phase') === 'Failed');

/** Worst first. */
export const podTroubles = (workload: KubeObject, pods: readonly KubeObject[]): PodTrouble[] =>
  ofNewestTemplate(
    workload,
    pods.filter((pod) => !isReplaced(workload, pod)),
  )
    .flatMap((pod) => troubleOf(pod) ?? [])
    .sort(byGravity);

/** A StatefulSet does not replace a Pod that is not ready, not even once its template is corrected. */
export function isOfOldTemplate(workload: KubeObject, pod: KubeObject): boolean {
  const wanted = text(at(workload.status, 'updateRevision'));
  const own = text(at(pod.metadata, 'labels', 'controller-revision-hash'));
  const replacesAtOnce = at(workload.spec, 'podManagementPolicy') === 'Parallel';
  return !!wanted && !!own && own !== wanted && !replacesAtOnce;
}

/** The init container that is running, and so keeps the others from starting. */
export const runningInitContainer = (pod: KubeObject): string | undefined =>
  text(
    records(at(pod.status, 'initContainerStatuses')).find((each) => each.ready !== true && at(each.state, 'running'))
      ?.name,
  ) || undefined;

const SHORT_RUN = 5 * MINUTE;

/** A Pod that is ready in the middle of a crash loop, and the moment by which it will have clearly outlasted its last run. */
export function betweenCrashes(pod: KubeObject): { readonly trouble: PodTrouble; readonly until: number } | undefined {
  for (const status of records(at(pod.status, 'containerStatuses'))) {
    const started = time(at(status.state, 'running', 'startedAt'));
    const last = fields(at(status.lastState, 'terminated'));
    const lasted = (time(last.finishedAt) ?? Infinity) - (time(last.startedAt) ?? 0);
    if (started === undefined || lasted > SHORT_RUN || (integer(status.restartCount) ?? 0) < 3) continue;
    const trouble = containerTrouble(pod, { ...status, ready: false, state: {} });
    if (trouble?.is === 'crash-loop') return { trouble, until: started + 2 * lasted + 30 * SECOND };
  }
  return undefined;
}

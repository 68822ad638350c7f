import { at, records, text } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import type { NodeId } from '@/lib/kube/ref';
import type { Check } from './story';

const isReconciled = ({ apiVersion }: KubeObject) => apiVersion.includes('.toolkit.fluxcd.io/');
const isObserved = ({ metadata, status }: KubeObject) => metadata.generation === at(status, 'observedGeneration');
const readyOf = ({ status }: KubeObject) => records(at(status, 'conditions')).find(({ type }) => type === 'Ready');

/** The object's status, as JSON, matches. */
export const statusOf =
  (id: NodeId, pattern: RegExp): Check =>
  (objects) =>
    pattern.test(JSON.stringify(objects.get(id)?.status ?? {}));

export const gone =
  (id: NodeId): Check =>
  (objects) =>
    !objects.has(id);

export const anyPod =
  (pattern: RegExp): Check =>
  (objects) =>
    [...objects].some(([id, { kind }]) => kind === 'Pod' && statusOf(id, pattern)(objects));

export const anyEvent =
  (pattern: RegExp): Check =>
  (objects) =>
    [...objects.values()].some(({ kind, message }) => kind === 'Event' && pattern.test(text(message)));

export const gaveUp = (release: NodeId): Check => statusOf(release, /"Stalled"/);

export const fluxIsAtWork: Check = (objects) =>
  [...objects.values()].some((object) => isReconciled(object) && (readyOf(object)?.status ?? 'Unknown') === 'Unknown');

/** Tells apart each run of a Kustomization that has ended in a failure of its own. */
export const failedRuns = (objects: Parameters<Check>[0]): string[] =>
  [...objects].flatMap(([id, object]) => {
    const ready = object.kind === 'Kustomization' ? readyOf(object) : undefined;
    const failed = ready?.status === 'False' && ready.reason !== 'DependencyNotReady';
    return failed ? [`${id} ${text(ready.lastTransitionTime)}`] : [];
  });

function isSettled(object: KubeObject, commit: string, objects: Parameters<Check>[0]): boolean {
  const { kind, metadata, spec, status } = object;
  if (metadata.deletionTimestamp) return false;
  if (kind === 'Deployment' || kind === 'StatefulSet') {
    const counts = ['replicas', 'updatedReplicas', 'readyReplicas'].map((name) => at(status, name));
    return isObserved(object) && counts.every((count) => count === at(spec, 'replicas'));
  }
  if (!isReconciled(object)) return true;
  if (!isObserved(object) || readyOf(object)?.status !== 'True' || at(spec, 'suspend')) return false;
  if (kind !== 'Kustomization') return true;
  const deployments = records(at(status, 'inventory', 'entries'))
    .map(({ id }) => text(id).split('_'))
    .filter((parts) => parts[3] === 'Deployment');
  return (
    text(at(status, 'lastAppliedRevision')).endsWith(commit) &&
    deployments.every(([namespace, name]) => objects.has(`Deployment.apps/${namespace}/${name}`))
  );
}

/** Every Flux object is Ready at this commit, and every workload is there and has rolled out. */
export const healthyAt =
  (commit: string): Check =>
  (objects) =>
    objects.has('Kustomization/flux-system/flux-system') &&
    [...objects.values()].every((object) => isSettled(object, commit, objects));

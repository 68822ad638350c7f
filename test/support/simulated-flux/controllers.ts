// The status writes of kustomize-controller, helm-controller and the Deployment controller, in their order.
import { idOfObject } from '@/lib/kube/ref';
import { inventory, pod, waitingIn } from '../objects';

export const BAD_IMAGE = 'example/app:none';
export const SOURCE = 'GitRepository/ns/repo';
const [DEPENDENCY_RETRY, POLL, FOREVER] = [30, 5, 1e9];

const conditionOf = ({ status }, type) => status.conditions?.find((each) => each.type === type);
const isReady = (object) =>
  object.status.observedGeneration === object.metadata.generation && conditionOf(object, 'Ready')?.status === 'True';

function kstatusOf(object) {
  if (object.status.observedGeneration !== object.metadata.generation) return 'InProgress';
  if (object.kind === 'Deployment')
    return object.status.replicas === 1 && object.status.readyReplicas ? 'Current' : 'InProgress';
  if (conditionOf(object, 'Stalled')) return 'Failed';
  return isReady(object) && !conditionOf(object, 'Reconciling') ? 'Current' : 'InProgress';
}

/** Returns the error, if there is one. */
function* waitForHealth(cluster, manifests, timeout) {
  for (let waited = POLL; ; waited += POLL) {
    yield POLL;
    const inStatus = (status) =>
      manifests
        .filter((each) => kstatusOf(cluster.get(idOfObject(each))) === status)
        .map(({ kind, metadata }) => `${kind}/ns/${metadata.name} status: '${status}'`);
    const [failed, busy] = [inStatus('Failed'), inStatus('InProgress')];
    if (failed.length) return `failed early due to stalled resources: [${failed.join(', ')}]`;
    if (!busy.length) return undefined;
    if (waited >= timeout) return `timeout waiting for: [${busy.join(', ')}]`;
  }
}

function shutGate(cluster, { kind, spec }, revision) {
  for (const { name } of spec.dependsOn) {
    const dependency = cluster.get(`${kind}/ns/${name}`);
    if (!dependency && kind === 'HelmRelease') return `unable to get 'ns/${name}' dependency: "${name}" not found`;
    if (!dependency) return `dependency 'ns/${name}' not found: "${name}" not found`;
    if (!isReady(dependency)) return `dependency 'ns/${name}' is not ready`;
    if (revision && dependency.status.lastAppliedRevision !== revision)
      return `dependency 'ns/${name}' revision is not up to date`;
  }
  return undefined;
}

function record({ status }, revision, outcome, time) {
  const [last] = status.history ?? [];
  const isAgain = last?.metadata.revision === revision && last.lastReconciledStatus === outcome;
  const firstReconciled = isAgain ? last.firstReconciled : time;
  status.history = [{ firstReconciled, lastReconciled: time, lastReconciledStatus: outcome, metadata: { revision } }];
}

function* runKustomization(cluster, object, manifests, revision) {
  const { status, spec } = object;
  const set = (...condition) => cluster.setCondition(object, ...condition);
  const step = (words) => `${words} for revision ${revision} with a timeout of ${spec.timeout}`;
  const fail = (reason, message) => {
    set('Ready', 'False', reason, message);
    set('Reconciling', 'True', 'ProgressingWithRetry', conditionOf(object, 'Reconciling').message);
  };
  const { generation } = object.metadata;
  set('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress');
  set('Reconciling', 'True', 'Progressing', step('Fetching manifests'));
  yield 1;
  status.lastAttemptedRevision = revision;
  set('Reconciling', 'True', 'Progressing', step('Building manifests'));
  yield 1;
  if (!manifests) return fail('BuildFailed', 'kustomize build failed: it is broken');
  set('Reconciling', 'True', 'Progressing', step('Detecting drift'));
  yield 1;
  manifests.forEach(cluster.apply);
  cluster.onChange();
  Object.assign(status, inventory(...manifests));
  if (spec.wait) {
    set('Reconciling', 'True', 'Progressing', step('Running health checks'));
    set('Healthy', 'Unknown', 'Progressing', step('Running health checks'));
    const error = yield* waitForHealth(cluster, manifests, parseInt(spec.timeout));
    if (error) {
      set('Healthy', 'False', 'HealthCheckFailed', error);
      record(object, revision, 'HealthCheckFailed', cluster.time());
      return fail('HealthCheckFailed', `health check failed after ${spec.timeout}: ${error}`);
    }
    set('Healthy', 'True', 'Succeeded', 'Health check passed in 5s');
  }
  Object.assign(status, { lastAppliedRevision: revision, observedGeneration: generation });
  record(object, revision, 'ReconciliationSucceeded', cluster.time());
  set('Ready', 'True', 'ReconciliationSucceeded', `Applied revision: ${revision}`);
  cluster.dropConditions(object, 'Reconciling');
}

/** `build(name, revision)` gives a Kustomization's manifests, or undefined when it does not build. */
export const kustomizeController = (build) =>
  function* (cluster, object) {
    for (;;) {
      const { revision } = cluster.get(SOURCE).status.artifact;
      const gate = shutGate(cluster, object, revision);
      if (object.spec.suspend) {
        if (conditionOf(object, 'Ready')?.status === 'True')
          object.status.observedGeneration = object.metadata.generation;
        yield* cluster.rest(object, FOREVER);
      } else if (gate) {
        cluster.setCondition(object, 'Ready', 'False', 'DependencyNotReady', gate);
        yield* cluster.rest(object, DEPENDENCY_RETRY);
      } else {
        yield* runKustomization(cluster, object, build(object.metadata.name, revision), revision);
        yield* cluster.rest(object, parseInt(isReady(object) ? object.spec.interval : object.spec.retryInterval));
      }
    }
  };

function* runRelease(cluster, object, manifest) {
  const { status, spec, metadata } = object;
  const { generation } = metadata;
  const set = (...condition) => cluster.setCondition(object, ...condition);
  const [action, Action] = status.history ? ['upgrade', 'Upgrade'] : ['install', 'Install'];
  const running = `Running '${action}' action with timeout of ${spec.timeout}`;
  Object.assign(status, { lastAttemptedGeneration: generation, lastAttemptedReleaseAction: action });
  Object.assign(status, { lastAttemptedRevision: '1.0.0', installFailures: 0, upgradeFailures: 0 });
  set('Reconciling', 'True', 'Progressing', running);
  set('Ready', 'Unknown', 'Progressing', running);
  yield 1;
  cluster.apply(manifest);
  cluster.onChange();
  const error = yield* waitForHealth(cluster, [manifest], parseInt(spec.timeout));
  const words = `for release ns/${metadata.name} with chart web@1.0.0`;
  const outcome = error
    ? ['False', `${Action}Failed`, `Helm ${action} failed ${words}: ${error}`]
    : ['True', `${Action}Succeeded`, `Helm ${action} succeeded ${words}`];
  for (const type of ['Ready', 'Released']) set(type, ...outcome);
  const history = [{ chartVersion: '1.0.0', lastDeployed: cluster.time(), status: error ? 'failed' : 'deployed' }];
  Object.assign(status, inventory(manifest), { history, observedGeneration: generation });
  cluster.dropConditions(object, 'Reconciling');
  if (!error) return;
  status[`${action}Failures`] = 1;
  set('Stalled', 'True', 'RetriesExceeded', `Failed to ${action} after 1 attempt(s)`);
}

/** `render(release)` gives the chart's one manifest. */
export const helmController = (render) =>
  function* (cluster, object) {
    for (;;) {
      const gate = shutGate(cluster, object);
      const released = conditionOf(object, 'Released');
      const isDone = object.status.lastAttemptedGeneration === object.metadata.generation;
      if (gate || !isDone) cluster.dropConditions(object, 'Stalled');
      if (gate) {
        cluster.setCondition(object, 'Reconciling', 'True', 'Progressing', 'Fulfilling prerequisites');
        cluster.setCondition(object, 'Ready', 'False', 'DependencyNotReady', gate);
      } else if (!isDone) yield* runRelease(cluster, object, render(object));
      else {
        cluster.setCondition(object, 'Ready', released.status, released.reason, released.message);
        cluster.dropConditions(object, 'Reconciling');
      }
      const pause = gate ? DEPENDENCY_RETRY : parseInt(object.spec.interval);
      yield* cluster.rest(object, conditionOf(object, 'Stalled') ? FOREVER : pause);
    }
  };

export function* deploymentController(cluster, object) {
  const { name } = object.metadata;
  for (;;) {
    const { generation } = object.metadata;
    const { image, startUp } = object.spec.template.spec.containers[0];
    const serving = object.status.readyReplicas ?? 0;
    const counts = (replicas, up) => ({ replicas, updatedReplicas: 1, readyReplicas: up, availableReplicas: up });
    const newPod = (state) => cluster.publish(pod(name, { image, ...state }, { creationTimestamp: cluster.time() }));
    object.status = { ...object.status, observedGeneration: generation, ...counts(serving + 1, serving) };
    cluster.setCondition(object, 'Available', serving ? 'True' : 'False', '', '');
    newPod(waitingIn('ContainerCreating'));
    yield startUp;
    if (image === BAD_IMAGE) {
      newPod(waitingIn('ImagePullBackOff'));
      cluster.onChange();
    } else {
      cluster.remove(`Pod/ns/${name}-1`);
      Object.assign(object.status, counts(1, 1));
      cluster.setCondition(object, 'Available', 'True', '', '');
    }
    while (generation === object.metadata.generation) yield* cluster.rest(object, FOREVER);
  }
}

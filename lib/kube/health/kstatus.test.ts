import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { kstatus, polledStatus } from './kstatus';

const NOW = Date.parse('2026-01-01T00:01:00Z');
const API_VERSIONS = {
  Job: 'batch/v1',
  Thing: 'example.io/v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
  Pod: 'v1',
  Service: 'v1',
  PersistentVolumeClaim: 'v1',
  ConfigMap: 'v1',
};

function objectOf(kind, yaml) {
  const body = load(`{${yaml}}`);
  return {
    apiVersion: API_VERSIONS[kind] ?? 'apps/v1',
    kind,
    ...body,
    metadata: { name: 'x', generation: 1, ...body.metadata },
  };
}

const has = (...pairs) =>
  `conditions: [${pairs.map((pair) => pair.split(/[= ]/)).map(([type, status, reason]) => `{type: ${type}, status: "${status}", reason: ${reason}}`)}]`;
const UP = 'replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1';
const SET = 'replicas: 2, readyReplicas: 2';
const DAEMONS =
  'observedGeneration: 1, desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2';
const UNSCHEDULABLE = `status: {phase: Pending, ${has('PodScheduled=False Unschedulable')}}`;

const TABLES = {
  Thing: [
    ['being deleted', `metadata: {deletionTimestamp: x}, status: {${has('Ready=True')}}`, 'Terminating'],
    ['of an older generation', `status: {observedGeneration: 0, ${has('Ready=True')}}`, 'InProgress'],
    ['with a generation that is a string', 'status: {observedGeneration: "1"}', 'Unknown'],
    ['Reconciling before Stalled', `status: {${has('Reconciling=True', 'Stalled=True')}}`, 'InProgress'],
    ['Stalled before Reconciling', `status: {${has('Stalled=True', 'Reconciling=True')}}`, 'Failed'],
    ['Ready', `status: {${has('Ready=True')}}`, 'Current'],
    ['not Ready', `status: {${has('Ready=False')}}`, 'InProgress'],
    ['with only a phase', 'status: {phase: Failed}', 'Current'],
    ['with other conditions', `status: {${has('Available=False')}}`, 'Current'],
  ],
  Deployment: [
    [
      'rolled out',
      `spec: {progressDeadlineSeconds: 600}, status: {${UP}, ${has('Available=True', 'Progressing=True NewReplicaSetAvailable')}}`,
      'Current',
    ],
    [
      'still progressing',
      `spec: {progressDeadlineSeconds: 600}, status: {${UP}, ${has('Available=True', 'Progressing=True ReplicaSetUpdated')}}`,
      'InProgress',
    ],
    ['without a deadline', `status: {${UP}, ${has('Available=True')}}`, 'Current'],
    ['not available', `status: {${UP}}`, 'InProgress'],
    [
      'with an old replica',
      `status: {${UP.replace('replicas: 1', 'replicas: 2')}, ${has('Available=True')}}`,
      'InProgress',
    ],
    ['short of replicas', `spec: {replicas: 2}, status: {${UP}, ${has('Available=True')}}`, 'InProgress'],
    ['past its deadline', `status: {${UP}, ${has('Progressing=False ProgressDeadlineExceeded')}}`, 'Failed'],
  ],
  StatefulSet: [
    ['updated on delete', 'spec: {updateStrategy: {type: OnDelete}}', 'Current'],
    [
      'on one revision',
      `spec: {replicas: 2}, status: {${SET}, currentReplicas: 2, currentRevision: a, updateRevision: a}`,
      'Current',
    ],
    [
      'between revisions',
      `spec: {replicas: 2}, status: {${SET}, currentReplicas: 2, currentRevision: a, updateRevision: b}`,
      'InProgress',
    ],
    [
      'updated up to its partition',
      `spec: {replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}}}, status: {${SET}, updatedReplicas: 1}`,
      'Current',
    ],
    [
      'with partition 0',
      `spec: {replicas: 2, updateStrategy: {rollingUpdate: {partition: 0}}}, status: {${SET}, updatedReplicas: 1}`,
      'InProgress',
    ],
  ],
  DaemonSet: [
    ['ready everywhere', `status: {${DAEMONS}, numberReady: 2}`, 'Current'],
    ['not ready everywhere', `status: {${DAEMONS}, numberReady: 1}`, 'InProgress'],
    ['not yet seen', 'status: {desiredNumberScheduled: 0}', 'InProgress'],
  ],
  ReplicaSet: [
    ['ready', `status: {${UP}, fullyLabeledReplicas: 1}`, 'Current'],
    ['unable to create Pods', `status: {${UP}, fullyLabeledReplicas: 1, ${has('ReplicaFailure=True')}}`, 'InProgress'],
  ],
  Pod: [
    ['failed', 'status: {phase: Failed}', 'Current'],
    ['ready', `status: {phase: Running, ${has('Ready=True')}}`, 'Current'],
    [
      'crash-looping',
      'status: {phase: Running, containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}}}]}',
      'Failed',
    ],
    [
      'unschedulable for a moment',
      `metadata: {creationTimestamp: "2026-01-01T00:00:50Z"}, ${UNSCHEDULABLE}`,
      'InProgress',
    ],
    ['unschedulable for longer', `metadata: {creationTimestamp: "2026-01-01T00:00:00Z"}, ${UNSCHEDULABLE}`, 'Failed'],
    ['in another phase', 'status: {phase: Lost}', 'Unknown'],
  ],
  Job: [
    ['running', 'status: {startTime: x}', 'Current', 'InProgress'],
    ['suspended', 'spec: {suspend: true}', 'InProgress', 'Current'],
    ['complete', `status: {${has('Complete=True')}}`, 'Current'],
    ['failed', `status: {${has('Failed=True')}}`, 'Failed'],
  ],
  PersistentVolumeClaim: [
    ['bound', 'status: {phase: Bound}', 'Current'],
    ['pending', 'status: {phase: Pending}', 'InProgress'],
  ],
  Service: [
    ['a load balancer without an address', 'spec: {type: LoadBalancer, clusterIP: 10.0.0.1}', 'Current'],
    ['a load balancer without a cluster IP', 'spec: {type: LoadBalancer}', 'InProgress'],
  ],
  CustomResourceDefinition: [
    ['established', `spec: {}, status: {${has('Established=True')}}`, 'Current'],
    ['installing', `spec: {}, status: {${has('Established=False Installing')}}`, 'InProgress'],
    ['with its names refused', `spec: {}, status: {${has('NamesAccepted=False', 'Established=True')}}`, 'Failed'],
  ],
  ConfigMap: [['with a stray condition', `status: {${has('Ready=False')}}`, 'Current']],
};

describe.each(Object.entries(TABLES))('%s', (kind, rows) => {
  it.each(rows.map(([name, yaml, plain, polled = plain]) => ({ name, yaml, plain, polled })))(
    '$name is $plain',
    ({ yaml, plain, polled }) => {
      expect([kstatus(objectOf(kind, yaml), NOW).status, polledStatus(objectOf(kind, yaml), NOW).status]).toEqual([
        plain,
        polled,
      ]);
    },
  );
});

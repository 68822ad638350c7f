import { artifactServerDown } from './artifact-server';
import { busyWorkers } from './busy-workers';
import { chartRegistry } from './chart-registry';
import { chartSource } from './chart-source';
import { claim } from './claims/claim';
import { controllerCrashing } from './controller-crashing';
import { controllerDown } from './controller-down';
import { controllerSilent } from './controller-silent';
import { deadNode } from './dead-node';
import { installedCrd } from './installed-crd';
import { maker } from './maker';
import { namespace } from './namespace';
import { namespaceDeletion } from './namespace-deletion';
import { operator } from './operator';
import { podConfig } from './pod-config';
import { references } from './references';
import { registry } from './registry';
import { remoteCluster } from './remote-cluster';
import type { Tracer } from './tracer';
import { webhook } from './webhook';

/** Where several could explain one error, the first does. */
export const TRACERS: readonly Tracer[] = [
  artifactServerDown,
  remoteCluster,
  webhook,
  namespace,
  installedCrd,
  operator,
  chartSource,
  chartRegistry,
  claim,
  registry,
  deadNode,
  // These ask whether anything else holds an object, so they come last.
  controllerDown,
  controllerCrashing,
  busyWorkers,
  controllerSilent,
  podConfig,
  maker,
  references,
  namespaceDeletion,
];

import { artifactServerDown } from './artifact-server';
import { busyWorkers } from './busy-workers';
import { controllerDown } from './controller-down';
import { controllerSilent } from './controller-silent';
import { installedCrd } from './installed-crd';
import { maker } from './maker';
import { namespace } from './namespace';
import { namespaceDeletion } from './namespace-deletion';
import { operator } from './operator';
import { podConfig } from './pod-config';
import { references } from './references';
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
  // These ask whether anything else holds an object, so they come last.
  controllerDown,
  busyWorkers,
  controllerSilent,
  podConfig,
  maker,
  references,
  namespaceDeletion,
];

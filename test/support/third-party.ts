// Third-party objects for tests of the analysis, and the faults that lie behind them.
import {
  ago,
  condition,
  deployment,
  inventory,
  ks,
  notReady,
  object,
  pod,
  running,
  unhealthy,
  waitingIn,
} from './objects';

/** A status with one condition, which changed so many seconds ago. */
export const reports = (type, status, reason, message = '', seconds = 600) => ({
  conditions: [condition(type, status, reason, message, { lastTransitionTime: ago(seconds) })],
});
export const IS_READY = reports('Ready', 'True', 'Valid');
export const fails = (message, seconds = 600) => reports('Ready', 'False', 'SecretSyncedError', message, seconds);

export const externalSecret = (path, status, spec = {}, metadata = {}) =>
  object(
    'external-secrets.io/v1',
    'ExternalSecret',
    path,
    { secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' }, ...spec },
    status,
    metadata,
  );
export const clusterStore = (status, name = 'vault') =>
  object('external-secrets.io/v1', 'ClusterSecretStore', `/${name}`, { provider: { vault: {} } }, status);
export const certificate = (path, status, spec = {}, metadata = {}) =>
  object('cert-manager.io/v1', 'Certificate', path, { issuerRef: { name: 'ca' }, ...spec }, status, metadata);
export const bucket = (path, status, spec = {}) =>
  object('s3.aws.upbound.io/v1beta1', 'Bucket', path, { forProvider: { region: 'north' }, ...spec }, status, {
    creationTimestamp: ago(600),
  });

export const waitingOn = (...targets) => ks('app', { wait: true }, { ...running(), ...inventory(...targets) });
export const gaveUpOn = (...targets) => ks('app', { wait: true }, { ...unhealthy(), ...inventory(...targets) });

/** The Deployment `ns/web`, whose Pod is so many seconds old and cannot be configured. */
export const starved = (message, seconds = 600) => [
  deployment('web', false),
  pod('web', waitingIn('CreateContainerConfigError', message), { creationTimestamp: ago(seconds) }),
];

export const deletedNamespace = (name, type, message, seconds = 600) =>
  object('v1', 'Namespace', `/${name}`, {}, reports(type, 'True', '', message), { deletionTimestamp: ago(seconds) });
export const refusedBy = (name) =>
  ks('app', {}, notReady('ReconciliationFailed', `timeout waiting for: [Namespace/${name} status: 'Terminating']`));
export const ROUTE_CRD = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', '/routes.mesh.io', {
  group: 'mesh.io',
  names: { kind: 'Route', plural: 'routes' },
});
export const heldRoute = (path, finalizer) =>
  object('mesh.io/v1', 'Route', path, {}, undefined, { deletionTimestamp: ago(500), finalizers: [finalizer] });
export const apiService = (name, message) =>
  object(
    'apiregistration.k8s.io/v1',
    'APIService',
    `/${name}`,
    {},
    reports('Available', 'False', 'ServiceNotFound', message),
  );

import { SECOND } from '../../base/duration';

// What an object says while it waits at a gate, in the wordings of Flux 2.0 to 2.9.

/** Whether the dependency was Ready, but at another revision. */
export const blamesRevision = (message: string): boolean =>
  /revision is not up to date|is not updated yet/.test(message);

/** `namespace/name` of the dependency that a waiting object names. */
export function namedDependency(message: string): string | undefined {
  const quoted = /dependency '([^']+)'|unable to get '([^']+)' dependency/.exec(message);
  return quoted?.[1] ?? quoted?.[2] ?? /dependency (?:[a-z\d.-]+\/){1,2}[A-Z]\w*\/(\S+) not /.exec(message)?.[1];
}

const SOURCE_WAITS = [
  /^Source (artifact not found|is not ready|not ready)/,
  /^could not get (Source|HelmChart) object/,
  /^\w+ '[^']+' is not ready/,
  /^[\w.]+\.fluxcd\.io "[^"]+" not found/,
  /^Source '[^']+' not found/,
  /^(GitRepository|OCIRepository|Bucket|ExternalArtifact) "[^"]+" not found/,
];

const SOURCE_WAIT_REASONS = new Set([
  'SourceNotReady',
  'HelmChartNotReady',
  'SourceUnavailable',
  'NoSourceArtifact',
  'SourceFetchFailed',
]);

export function isWaitForSource(reason: string, message: string): boolean {
  if (SOURCE_WAIT_REASONS.has(reason)) return true;
  if (reason === 'NotFound' || reason === 'NoArtifact') return message.includes(' include ');
  return reason === 'ArtifactFailed' && SOURCE_WAITS.some((pattern) => pattern.test(message));
}

/** The source has an artifact on record, and its download was answered with 404. */
export const cannotDownload = (message: string): boolean =>
  /^Source (is not ready,|not ready:) artifact not found[,.] [Rr]etrying in/.test(message);

/** Whether Ready=False only says that a gate was shut, and so is no fault of the object's own. */
export const isWaitAtGate = (reason: string, message: string): boolean =>
  reason === 'DependencyNotReady' || reason === 'HealthCheckCanceled' || isWaitForSource(reason, message);

export const blamesAbsence = (message: string): boolean => /not found|no matches for kind/.test(message);

/** An expression that fails to evaluate is quoted, and no dependency is named. */
export const blamesExpression = (message: string, expression: string, namesEntry: boolean): boolean =>
  (namesEntry && /readyExpr|expression/.test(message)) || (message.includes('CEL') && message.includes(expression));

/** From the Event of a wait for a dependency. */
export function announcedRetry(message: string): number | undefined {
  const seconds = /[Rr]etrying in (\d{1,5})s/.exec(message)?.[1];
  return seconds ? Number(seconds) * SECOND : undefined;
}

/** The download of an artifact got no answer, or an error. */
export const failsToDownload = (reason: string, message: string): boolean =>
  reason === 'ArtifactFailed' && /failed to download|\/\/source-controller/.test(message);

/** The Service from which an artifact was to be downloaded. */
export function artifactServer(message: string): { readonly name: string; readonly namespace: string } | undefined {
  const [, name, namespace] = /http:\/\/([a-z\d-]+)\.([a-z\d-]+)\.svc\b/.exec(message) ?? [];
  return name && namespace ? { name, namespace } : undefined;
}

// What only the controllers' messages can tell, in the wordings of Flux 2.0 to 2.9.

/** An object as a message names it: without its group. */
export interface Named {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  /** The kstatus result that the controller saw, where it says. */
  readonly status: string;
}

function named(reference: string, status: string): Named {
  const [kind = '', first = '', second] = reference.split('/');
  return second === undefined
    ? { kind, namespace: '', name: first, status }
    : { kind, namespace: first, name: second, status };
}

const REFERENCE = String.raw`\b[A-Z]\w{0,80}(?:/[\w.:@-]{1,253}){1,2}`;
const WITH_STATUS = new RegExp(`(${REFERENCE}) status: '(\\w+)'`, 'g');
const WITHOUT_STATUS = new RegExp(`can't determine status for (${REFERENCE})`, 'g');
const HELM_NOT_READY =
  /resource not ready, name: ([\w.-]+), kind: (\w+), status: (\w+)|resource ([A-Z]\w+\/[\w./-]+) not ready\. status: (\w+)/g;

/** The health targets that a failure names. */
export function namedHealthTargets(message: string, releaseNamespace: string): Named[] {
  const hook = /\bjob ([a-z0-9][\w.-]*) failed/.exec(message)?.[1];
  return [
    ...[...message.matchAll(WITH_STATUS)].map(([, reference = '', status = '']) => named(reference, status)),
    ...[...message.matchAll(WITHOUT_STATUS)].map(([, reference = '']) => named(reference, 'Unknown')),
    ...[...message.matchAll(HELM_NOT_READY)].map(([, name, kind, status, reference, other]) =>
      named(reference ?? `${kind}/${releaseNamespace}/${name}`, status ?? other ?? ''),
    ),
    ...(hook ? [named(`Job/${releaseNamespace}/${hook}`, 'Failed')] : []),
  ];
}

const WAIT_FAILURE =
  /timeout waiting for:|failed early due to stalled|timed out waiting for the condition|context deadline exceeded|client rate limiter Wait|not ready[,.] (name|status):|\bjob (\S+ )?failed|retries exhausted/;

/** Whether an action failed in its wait for health, and not before. */
export const isWaitFailure = (message: string): boolean =>
  WAIT_FAILURE.test(message) && !/failed calling webhook|dry-run failed|(Get|Post|Patch) \\?"https?:/.test(message);

/** Helm waits for its hooks apart from, and before or after, the objects of the release. */
export const isHookFailure = (message: string): boolean =>
  /failed (pre|post)-(install|upgrade)|(pre|post)-\w+ hooks? failed/.test(message);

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

/** Whether the API server's own "not found" for this object is in the message. */
export function saysNotFound(message: string, kind: string, name: string): boolean {
  const lower = kind.toLowerCase();
  for (const [, resource = '', quoted] of message.matchAll(/(?:^|[\s'])([\w.]{1,300}) \\?"([^"\\]+)\\?" not found/g)) {
    if (quoted === name && resource.toLowerCase().startsWith(lower.slice(0, -1))) return true;
  }
  // helm-controller before 2.2
  return (
    new RegExp(String.raw`could not find ${lower.replace(/\W/g, '')} '[^'/]+/([^']+)'`, 'i').exec(message)?.[1] === name
  );
}

export const missingNamespace = (message: string): string | undefined =>
  /\bnamespaces \\?"([^"\\]+)\\?" not found/.exec(message)?.[1];

export interface UnknownKind {
  /** Empty where the message names only the group. */
  readonly kind: string;
  readonly apiVersion: string;
}

export function unknownKind(message: string): UnknownKind | undefined {
  const [, kind, apiVersion] = /no matches for kind \\?"(\w+)\\?" in version \\?"([^"\\]+)/.exec(message) ?? [];
  if (kind && apiVersion) return { kind, apiVersion };
  const group =
    /failed to get API group resources: unable to retrieve the complete list of server APIs: ([\w.-]+\/\w+): the server could not find/.exec(
      message,
    )?.[1];
  return group ? { kind: /^([A-Z]\w+)\/\S+ dry-run failed/.exec(message)?.[1] ?? '', apiVersion: group } : undefined;
}

/** A health check names the kind's group, not its version. */
export const saysKindUnknown = (message: string, kind: string): boolean =>
  message.includes(`no matches for kind "${kind}"`);

export interface WebhookFailure {
  readonly webhook: string;
  /** Absent for a webhook that is called by URL. */
  readonly service?: { readonly namespace: string; readonly name: string };
}

export function failedWebhook(message: string): WebhookFailure | undefined {
  const webhook =
    /failed calling webhook \\?"([^"\\]+)/.exec(message)?.[1] ??
    /(conversion) webhook for .{1,200} failed/.exec(message)?.[1];
  if (!webhook) return undefined;
  const [, name, namespace] = /https:\/\/([a-z\d-]+)\.([a-z\d-]+)\.svc[:/.]/.exec(message) ?? [];
  return name && namespace ? { webhook, service: { namespace, name } } : { webhook };
}

const UNREACHABLE =
  /cluster unreachable|connection refused|no such host|no route to host|network is unreachable|i\/o timeout|TLS handshake timeout|Client\.Timeout exceeded|x509: |asked for the client to provide credentials|\bUnauthorized\b|"https:\/\/[^"\s]+": (context deadline exceeded|EOF|net\/http)/;
const OTHER_PEER =
  /(calling|admission|conversion) webhook|\/\/source-controller|download archive|kustomize build|decrypt(ion|ing) /;

/** For an object with a kubeConfig: whether the other cluster did not answer, and its address if the message has it. */
export function unreachableCluster(message: string): { readonly host: string } | undefined {
  if (!UNREACHABLE.test(message) || OTHER_PEER.test(message)) return undefined;
  return { host: /https:\/\/([^/"\\\s]+)/.exec(message)?.[1] ?? '' };
}

/** Trouble of the kind that the next attempt usually does not meet. */
export const isTransient = (message: string): boolean =>
  /etcdserver: |the object has been modified|TLS handshake timeout|i\/o timeout|connection reset by peer|[Tt]oo ?[Mm]any ?[Rr]equests|Bad Gateway|Service Unavailable|Gateway Time-?out/.test(
    message,
  );

export const revisionInProgress = (message: string): string | undefined =>
  / for revision (\S+) with a timeout/.exec(message)?.[1];

/** Helm's log can quote rendered manifests, and so values. */
export const withoutHelmLog = (message: string): string => message.split('\n\nLast Helm logs:', 1)[0] ?? '';

const LONGEST_QUOTE = 400;

/** One line, without the scratch paths and timings that differ from one attempt to the next. */
export function tidy(message: string): string {
  const line = message
    .slice(0, 4096)
    .split('\n')
    .filter((part) => !/^\S+ (created|configured|deleted|unchanged)$/.test(part))
    .join(' ')
    .replace(/\/tmp\/[\w.-]+-\d+(\/source)?\/?/g, './')
    .replace(/ failed after [\d.a-zµ]+:/, ' failed:')
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, 140)} … ${line.slice(143 - LONGEST_QUOTE)}` : line;
}

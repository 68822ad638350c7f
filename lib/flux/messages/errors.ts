import { pathOf, type Ref } from '../../kube/ref';

// What the errors of the API server say, as Flux passes them on.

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
  /** Why the call failed, where that is one of these. */
  readonly fault?: 'no-service' | 'no-endpoints' | 'certificate';
}

function webhookFault(message: string): WebhookFailure['fault'] {
  if (/service \\?"[^"]+" not found/.test(message)) return 'no-service';
  if (message.includes('x509')) return 'certificate';
  return message.includes('no endpoints available') ? 'no-endpoints' : undefined;
}

export function failedWebhook(message: string): WebhookFailure | undefined {
  const webhook =
    /failed calling webhook \\?"([^"\\]+)/.exec(message)?.[1] ??
    /(conversion) webhook for .{1,200} failed/.exec(message)?.[1];
  if (!webhook) return undefined;
  const [, name, namespace] = /https:\/\/([a-z\d-]+)\.([a-z\d-]+)\.svc[:/.]/.exec(message) ?? [];
  return name && namespace ? { webhook, service: { namespace, name }, fault: webhookFault(message) } : { webhook };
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

const TERMINATING = [
  /in namespace ([a-z\d-]+) because it is being terminated/,
  /\bnamespace ([a-z\d-]+) is being terminated/,
  // A Kustomization waits for its Namespaces before it applies the rest.
  /\bNamespace\/([a-z\d-]+) status: '(?:Terminating|NotFound)'/,
  /\bNamespace\/{1,2}([a-z\d-]+) not ready\. status: Terminating/,
  /name: ([a-z\d-]+), kind: Namespace, status: Terminating/,
  /object is being deleted: namespaces \\?"([a-z\d-]+)/,
  /namespaces \\?"([a-z\d-]+)\\?": The system is ensuring all content is removed/,
];

export const terminatingNamespace = (message: string): string | undefined =>
  TERMINATING.map((wording) => wording.exec(message)?.[1]).find(Boolean);

/** Whether an apply stopped at this object. */
export const failsToApply = (message: string, target: Ref): boolean =>
  ['dry-run failed', 'apply failed', 'is SOPS encrypted'].some((words) =>
    message.includes(`${target.kind}/${pathOf(target)} ${words}`),
  );

/** What a remote cluster did, to follow its name. */
export function remoteFault(message: string): { readonly fault: string; readonly advice: string } {
  if (/asked for the client to provide credentials|\bUnauthorized\b/.test(message))
    return { fault: 'refuses the credentials', advice: 'Renew the token or certificate in that kubeconfig.' };
  if (message.includes('x509: '))
    return {
      fault: 'has a certificate that is not trusted',
      advice:
        "Check the kubeconfig's certificate authority and address, and whether the cluster's certificate has expired.",
    };
  return {
    fault: 'does not answer',
    advice: "Check that the cluster is up and reachable from this one, and that the kubeconfig's address is right.",
  };
}

import { messageOf } from '@/lib/common/user-error';
import { at, integer, text } from '@/lib/kube/fields';
import { ClusterError } from '../cluster-error';
import type { Session } from './credentials';

const REACH_HINT = 'Check that the cluster is up and that this machine can reach it: VPN, tunnel, proxy.';

const NETWORK_WORDS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was closed',
  EPIPE: 'the connection was closed',
  ENOTFOUND: 'its name does not resolve',
  EAI_AGAIN: 'its name does not resolve',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
  ETIMEDOUT: 'the connection timed out',
};

const serverOf = ({ target, proxy }: Session) =>
  `API server at ${new URL(target.server).origin}${proxy ? ` through the proxy ${proxy.host}` : ''}`;

export function networkFailure(session: Session, error: unknown): ClusterError {
  if (error instanceof ClusterError) return error;
  const code = text((error as NodeJS.ErrnoException | undefined)?.code);
  if (/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code)) {
    return new ClusterError(`No secure connection to the ${serverOf(session)}: ${messageOf(error)}.`, {
      hint: 'The certificates in the kubeconfig may have expired, or belong to another cluster.',
    });
  }
  const why = NETWORK_WORDS[code] ?? messageOf(error);
  return new ClusterError(`Cannot reach the ${serverOf(session)}: ${why}.`, { hint: REACH_HINT });
}

export const silence = (session: Session, silentMs: number, since: number): ClusterError =>
  new ClusterError(`The ${serverOf(session)} has sent nothing for ${silentMs / 1000} s.`, {
    hint: REACH_HINT,
    since,
  });

export const notAnApiServer = (session: Session): ClusterError =>
  new ClusterError(`The response from the ${serverOf(session)} is not from a Kubernetes API.`, {
    hint: 'Check the server address in the kubeconfig, and any proxy or sign-in page on the way.',
  });

/** `body` is a Status, where the API server sent one. */
export function refusal(session: Session, status: number, body: unknown, retryAfter?: string): ClusterError {
  const seconds = Number(retryAfter) || integer(at(body, 'details', 'retryAfterSeconds'));
  const details = { status, retryAfterMs: seconds && Math.min(seconds, 30) * 1000 };
  const server = `The ${serverOf(session)}`;
  if (status === 401) {
    const hint = 'Sign in again or renew the kubeconfig. Holdup reloads it automatically.';
    return new ClusterError(`${server} rejects the credentials: they have expired or are wrong.`, { ...details, hint });
  }
  if (status === 429) return new ClusterError(`${server} is throttling requests (429).`, details);
  const said = text(at(body, 'message')).slice(0, 500);
  return new ClusterError(`${server} answered ${status}${said ? `: ${said}` : '.'}`, details);
}

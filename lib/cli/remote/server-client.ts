import { at } from '../../kube/fields';
import { clusterPath } from '../../api/base-path';
import type { ClusterView } from '../../api/cluster-view';
import { rolloutParameters, type RolloutView } from '../../api/rollout-view';
import { UserError } from '../../common/user-error';
import { isFields, text } from '../../kube/fields';
import type { RolloutQuestion } from '../../report/rollouts/rollout-status';
import type { RemoteValues } from './settings';

const TIMEOUT_MS = 20_000;

/** The server may well answer next time. */
export class ServerAway extends UserError {}

export interface ServerClient {
  /** A cluster as the token's bearer may see it: now, or at a past moment. */
  view(moment?: string): Promise<ClusterView>;
  rollout(question: RolloutQuestion): Promise<RolloutView>;
}

const REFUSALS: Partial<Record<number, string>> = {
  401: 'It needs a token: make one with Embed in its dashboard, and set HOLDUP_TOKEN.',
  404: 'The token is expired, revoked or from another Holdup, or the URL is wrong.',
};

/** No message holds the path, since the token is in it. */
async function getJson<Body>(server: string, path: string): Promise<Body> {
  const { host } = new URL(server);
  const options = {
    headers: { accept: 'application/json' },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  } as const;
  const response = await fetch(server.replace(/\/$/, '') + path, options).catch((error: unknown) => {
    throw new ServerAway(
      `Holdup at ${host} cannot be reached (${text(at(error, 'cause', 'code')) || text(at(error, 'name'))}).`,
    );
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok && isFields(body)) return body as Body;
  const { status } = response;
  const said = [text(at(body, 'error', 'message')), text(at(body, 'error', 'hint'))].filter(Boolean).join(' ');
  const hint = status === 401 || (status >= 300 && status < 400) ? REFUSALS[401] : said || REFUSALS[status];
  const Refusal = status >= 500 || status === 429 ? ServerAway : UserError;
  throw new Refusal(
    response.ok ? `${host} does not seem to be a Holdup server.` : `Holdup at ${host} answered ${status}.`,
    hint,
  );
}

function refuseRivals({ from, repo, demo, kubeconfig, context, allContexts }: RemoteValues): void {
  if (from.length || repo || demo || kubeconfig || context.length || allContexts)
    throw new UserError(
      '--server cannot be used with another input.',
      'A HOLDUP_ environment variable counts as the flag of the same name.',
    );
}

async function onlyCluster(server: string): Promise<string> {
  const { clusters } = await getJson<{ clusters?: { name: string }[] }>(server, '/api/v1/clusters');
  const [first, second] = clusters ?? [];
  if (first && !second) return first.name;
  throw new UserError('Name one of its clusters with --cluster-name.', clusters?.map(({ name }) => name).join(', '));
}

export async function connectToServer(server: string, values: RemoteValues): Promise<ServerClient> {
  refuseRivals(values);
  const { token, clusterName } = values;
  const prefix = token ? `/share/${token}` : `/api/v1${clusterPath(clusterName ?? (await onlyCluster(server)))}`;
  function get<Body>(route: string, parameters: URLSearchParams): Promise<Body> {
    if (token && clusterName) parameters.set('cluster', clusterName);
    return getJson(server, `${prefix}/${route}?${parameters}`);
  }
  return {
    view: (moment) => get(token ? 'report' : 'view', new URLSearchParams(moment ? { at: moment } : {})),
    rollout: (question) => get('rollout', rolloutParameters(question)),
  };
}

import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import { closest } from 'fastest-levenshtein';
import { text, type Fields } from '@/lib/kube/fields';
import { ClusterError } from '../cluster-error';
import type { Kubeconfig } from './kubeconfig-files';

/** One API server and who to be there. `cluster` and `user` are entries of a kubeconfig. */
export interface Target {
  readonly server: string;
  readonly cluster: Fields;
  readonly user: Fields;
  /** The context's default namespace, if any. */
  readonly namespace: string;
  /** The context's name. A Pod's service account has none. */
  readonly context?: string;
}

export const SERVICE_ACCOUNT_FOLDER = '/var/run/secrets/kubernetes.io/serviceaccount';

function noSuchContext({ files, contexts }: Kubeconfig, name: string): ClusterError {
  const where = `The kubeconfig ${files.join(', ')}`;
  const names = [...contexts.keys()];
  if (names.length === 0) {
    return new ClusterError(`${where} has no contexts.`, { hint: 'Add a cluster to it, or try Holdup with --demo.' });
  }
  return name
    ? new ClusterError(`${where} has no context "${name}".`, { hint: `Did you mean "${closest(name, names)}"?` })
    : new ClusterError(`${where} has no current context.`, { hint: `Pick one with --context: ${names.join(', ')}.` });
}

export function targetOfContext(config: Kubeconfig, name: string): Target {
  const context = config.contexts.get(name);
  if (!context) throw noSuchContext(config, name);
  const broken = (fault: string) =>
    new ClusterError(`The context "${name}" in ${config.files.join(', ')} ${fault}.`, {
      hint: 'Fix the kubeconfig, or pick another context with --context.',
    });

  const cluster = config.clusters.get(text(context.cluster));
  if (!cluster) throw broken(`names the cluster "${text(context.cluster)}", which is not defined`);
  const user = text(context.user) ? config.users.get(text(context.user)) : {};
  if (!user) throw broken(`names the user "${text(context.user)}", which is not defined`);
  const address = text(cluster.server).replace(/\/+$/, '');
  const server = address.includes('://') ? address : `https://${address}`;
  if (!/^https?:/.test(server) || !URL.canParse(server)) throw broken(`has no usable server address ("${address}")`);
  return { server, cluster, user, namespace: text(context.namespace), context: name };
}

export const isInPod = (): boolean => Boolean(process.env.KUBERNETES_SERVICE_HOST);

export function targetOfPod(folder: string): Target {
  const { KUBERNETES_SERVICE_HOST: host = '', KUBERNETES_SERVICE_PORT: port = '443' } = process.env;
  const tokenFile = path.join(folder, 'token');
  const namespaceFile = path.join(folder, 'namespace');
  if (!existsSync(tokenFile)) {
    throw new ClusterError(
      `Holdup runs in a Pod, but has no kubeconfig and no service account token at ${tokenFile}.`,
      {
        hint: 'Set automountServiceAccountToken: true, or pass --kubeconfig or --demo.',
      },
    );
  }
  return {
    server: `https://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    cluster: { 'certificate-authority': path.join(folder, 'ca.crt') },
    user: { tokenFile },
    namespace: existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : '',
  };
}

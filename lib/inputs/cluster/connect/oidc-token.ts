import { at, integer, text, type Fields } from '@/lib/kube/fields';
import { shellCommand } from '@/lib/kube/kubectl';
import { ClusterError } from '../cluster-error';
import type { Target } from './target';

/** Zero for a token that cannot be read. */
function expiryOf(token: string): number {
  try {
    const claims: unknown = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
    return (integer(at(claims, 'exp')) ?? 0) * 1000;
  } catch {
    return 0;
  }
}

/**
 * The user with the ID token of its `auth-provider: oidc` as a plain token. Holdup does not renew it: the provider may
 * replace the refresh token in doing so, and the one in the kubeconfig would then stop working for kubectl.
 */
export function withOidcToken(user: Fields, { context }: Target): Fields {
  if (at(user, 'auth-provider', 'name') !== 'oidc') return user;
  const token = text(at(user, 'auth-provider', 'config', 'id-token'));
  if (expiryOf(token) > Date.now()) return { ...user, 'auth-provider': undefined, token };
  const command = shellCommand('kubectl', 'version', ...(context ? [`--context=${context}`] : []));
  throw new ClusterError(`The OIDC token in the kubeconfig ${token ? 'has expired' : 'is missing'}.`, {
    hint: `Run \`${command}\`, which renews it. Holdup then reads the kubeconfig again.`,
  });
}

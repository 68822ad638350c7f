import type { Identity } from '../../api/identity';
import type { Refusal } from '../../report/scope/scope';

export const UNDECIDED: Refusal = {
  status: 503,
  message: "Holdup cannot check access just now: the cluster's API server is down, or refuses its access reviews.",
  hint: 'Nothing is shown until it can. This says nothing about the state of Flux. Holdup keeps trying, and its log has the reason.',
};

/** The bearer of a link is not told who made it. */
export const MAKER_HAS_NO_RIGHTS: Refusal = {
  status: 403,
  message: 'The person who shared this view no longer has permission to see it.',
};

export const noRights = ({ user, groups }: Identity): Refusal => ({
  status: 403,
  message: `Kubernetes RBAC lets user "${user}" (groups: ${groups.join(', ')}) list none of this cluster's Flux objects.`,
  hint: 'Ask for a RoleBinding that lets this user, or one of these groups, list Kustomizations and HelmReleases in your namespaces. If the names differ from those in your bindings, check the claims and prefixes that Holdup is configured with.',
});

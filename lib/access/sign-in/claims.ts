import type { Identity } from '../../api/identity';
import { type Fields, text, texts } from '../../kube/fields';
import type { AccessSettings } from '../settings';
import { identityOf } from './sign-in';

/** Reads claims as the API server does, so that the same RBAC bindings apply. Throws with the reason when it cannot. */
export function identityFromClaims(claims: Fields, settings: AccessSettings): Identity {
  const { oidcUserClaim, oidcGroupsClaim, oidcExtra } = settings;
  const user = text(claims[oidcUserClaim]);
  if (!user)
    throw new Error(`the provider sent no "${oidcUserClaim}" claim; check --oidc-user-claim and --oidc-scopes`);
  if (oidcUserClaim === 'email' && String(claims.email_verified ?? true) !== 'true')
    throw new Error(`the provider has not verified the address ${user}`);
  const valuesOf = (claim: string) => texts([claims[claim]].flat()).filter(Boolean);
  const extra = oidcExtra
    .map(({ key, claim }) => [key, valuesOf(claim)] as const)
    .filter(([, values]) => values.length);
  return {
    ...identityOf(user, valuesOf(oidcGroupsClaim), settings),
    ...(extra.length > 0 && { extra: Object.fromEntries(extra) }),
  };
}

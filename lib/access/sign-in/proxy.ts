import { isUtf8 } from 'node:buffer';
import type { AddressTest } from '@/lib/common/addresses';
import { HOUR } from '@/lib/base/duration';
import { sendJson, type Exchange } from '../guard/answer';
import { peerOf } from '../guard/client-address';
import { Denial } from '../guard/denial';
import type { AccessSettings } from '../settings';
import { identityOf, type SignIn } from './sign-in';

/** Node reads a header as Latin-1, where proxies write UTF-8. */
function decoded(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return (isUtf8(bytes) ? bytes.toString() : value).trim();
}

const NOT_SIGNED_IN = 'Not signed in';

/** A proxy in front has signed the viewer in, and names them in headers. */
export function proxySignIn(settings: AccessSettings, isTrusted: AddressTest): SignIn {
  const { proxyUserHeader, proxyGroupsHeader, proxySignOutUrl } = settings;

  function signOut({ response }: Exchange): void {
    if (proxySignOutUrl) return sendJson(response, 200, { location: proxySignOutUrl });
    throw new Denial(409, 'Cannot sign out here', 'You signed in at the proxy in front of Holdup. Sign out there.');
  }

  return {
    identify(request) {
      if (!isTrusted(peerOf(request))) return undefined;
      const [user, ...others] = (request.headersDistinct[proxyUserHeader] ?? []).map(decoded);
      // A proxy that adds its header to the client's, and does not replace it, would let anyone pick a name.
      if (others.length)
        throw new Denial(400, NOT_SIGNED_IN, `The request has more than one ${proxyUserHeader} header.`);
      if (!user) return undefined;
      const groups = (request.headersDistinct[proxyGroupsHeader] ?? []).flatMap((line) => line.split(',')).map(decoded);
      // The proxy is not asked again while a stream is open, so its word must not stand for ever.
      const ends = Date.now() + settings.sessionHours * HOUR;
      return {
        identity: identityOf(user, groups.filter(Boolean), settings),
        stillValid: async () => Date.now() < ends,
      };
    },

    challenge({ request }) {
      const peer = peerOf(request);
      throw new Denial(
        401,
        NOT_SIGNED_IN,
        isTrusted(peer)
          ? `The proxy named no user in the ${proxyUserHeader} header.`
          : `Open Holdup through its sign-in proxy. This request came from ${peer}, which is not a --trusted-proxy.`,
      );
    },

    routes: new Map([['POST /auth/sign-out', signOut]]),
  };
}

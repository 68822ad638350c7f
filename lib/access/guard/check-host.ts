import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { withoutBrackets } from '@/lib/common/addresses';
import { Denial } from './denial';

/**
 * DNS rebinding lets another site's page reach this port, but only under that site's name.
 * An address is no name, so probes and scrapers that use one always pass.
 */
export function checkHost({ headers }: IncomingMessage, allowed: ReadonlySet<string>): void {
  const [, name = ''] = /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?$/.exec(headers.host?.toLowerCase() ?? '') ?? [];
  if (name === 'localhost' || name.endsWith('.localhost') || isIP(withoutBrackets(name)) || allowed.has(name)) return;
  throw new Denial(
    403,
    'Unknown host name',
    `Holdup does not answer to the name "${name}". If it should, start it with --public-url or --allowed-host.`,
  );
}

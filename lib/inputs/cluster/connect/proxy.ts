import { inRanges, isAddressRange, isLoopback, withoutBrackets } from '@/lib/common/addresses';
import { text } from '@/lib/kube/fields';
import { ClusterError } from '../cluster-error';
import type { Target } from './target';

export const hostOf = (url: URL): string => withoutBrackets(url.hostname);

// Go's rules, and so kubectl's. Node's libraries know no CIDR ranges, which is how clusters are usually exempted.
function exempts(entry: string, host: string, port: string): boolean {
  if (entry === '*' || entry === host) return true;
  if (entry.includes('/')) return isAddressRange(entry) && inRanges([entry])(host);
  const [, name = '', onlyPort = port] = /^\*?\[?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (!name || onlyPort !== port) return false;
  return name.startsWith('.') ? host.endsWith(name) : host === name || host.endsWith(`.${name}`);
}

function fromEnvironment(server: URL, env: NodeJS.Dict<string>): string {
  const variable = (name: string) => env[name] || env[name.toLowerCase()] || '';
  const secure = server.protocol === 'https:';
  const host = hostOf(server);
  const port = server.port || (secure ? '443' : '80');
  const exemptions = variable('NO_PROXY')
    .toLowerCase()
    .split(/[,\s]+/);
  if (isLoopback(host) || exemptions.some((entry) => exempts(entry, host, port))) return '';
  return variable(secure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
}

/** The proxy that kubectl would use. */
export function proxyFor({ server, cluster }: Pick<Target, 'server' | 'cluster'>, env: NodeJS.Dict<string>) {
  const setting = text(cluster['proxy-url']) || fromEnvironment(new URL(server), env);
  if (!setting) return undefined;
  // kubectl lets a SOCKS proxy resolve the name, which is what socks5h says here.
  const address = setting.includes('://') ? setting.replace(/^socks5:/, 'socks5h:') : `http://${setting}`;
  if (/^(https?|socks5h):/.test(address) && URL.canParse(address)) return new URL(address);
  throw new ClusterError(`The proxy in ${cluster['proxy-url'] ? 'proxy-url' : 'HTTPS_PROXY'} is not usable.`, {
    hint: 'It must be an http://, https:// or socks5:// URL.',
  });
}

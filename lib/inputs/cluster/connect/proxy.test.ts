import { expect, test } from 'vitest';
import { proxyFor } from './proxy';

const HTTPS_PROXY = 'http://proxy.example:3128';
const proxyOf = (server, env, cluster = {}) => proxyFor({ server, cluster }, env)?.href;

test.each([
  ['https://k8s.corp.example', '', true],
  ['https://k8s.corp.example', '*', false],
  ['https://k8s.corp.example', 'other.example, corp.example', false],
  ['https://k8s.corp.example', '.corp.example', false],
  ['https://k8s.corp.example', '*.CORP.example', false],
  ['https://corp.example', '.corp.example', true],
  ['https://notcorp.example', 'corp.example', true],
  ['https://k8s.corp.example:6443', 'k8s.corp.example:6443', false],
  ['https://k8s.corp.example', 'k8s.corp.example:6443', true],
  ['https://10.96.0.1', '10.0.0.0/8', false],
  ['https://192.0.2.1', '10.0.0.0/8,10.0.0.0/99,nonsense/8,', true],
  ['https://10.96.0.1', '10.96.0.1', false],
  ['https://[fd00::1]:6443', 'fd00::/8', false],
  ['https://[fd00::1]:6443', '[fd00::1]:6443', false],
  ['https://127.0.0.1:6443', '', false],
  ['https://localhost:6443', '', false],
])('%s with NO_PROXY=%s goes through the proxy: %s', (server, NO_PROXY, proxied) => {
  expect(proxyOf(server, { HTTPS_PROXY, NO_PROXY })).toBe(proxied ? `${HTTPS_PROXY}/` : undefined);
});

test('proxy-url wins over the environment', () => {
  const cluster = { 'proxy-url': 'socks5://bastion.example:1080' };
  expect(proxyOf('https://k8s.example', { HTTPS_PROXY, NO_PROXY: '*' }, cluster)).toBe(
    'socks5h://bastion.example:1080',
  );
});

test('lower-case variables and a proxy without a scheme are understood', () => {
  expect(proxyOf('https://k8s.example', { https_proxy: 'proxy.example:3128' })).toBe(`${HTTPS_PROXY}/`);
});

test('a proxy that is no URL is named by its setting, and not quoted', () => {
  expect(() => proxyOf('https://k8s.example', { HTTPS_PROXY: 'ftp://me:hunter2@proxy' })).toThrow(
    /^The proxy in HTTPS_PROXY is not usable\.$/,
  );
});

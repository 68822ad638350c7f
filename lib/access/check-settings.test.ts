import { describe, expect, it } from 'vitest';
import { settingsFrom } from '@/test/support/guarded-server';
import { checkSettings } from './check-settings';

const oidc = { auth: 'oidc', oidcIssuer: 'https://id.example.com', oidcClientId: 'holdup' };
const PUBLIC = 'https://holdup.example.com';

describe('settings that are refused', () => {
  it.each([
    ['every interface without sign-in', {}, '0.0.0.0', /--allow-anyone-without-sign-in/],
    ['every IPv6 interface without sign-in', {}, '::', /without sign-in/],
    ['a host name without sign-in', {}, 'localhost.example.com', /without sign-in/],
    ['OIDC settings with sign-in off', { ...oidc, auth: undefined }, '127.0.0.1', /--auth oidc/],
    ['OIDC without an issuer', { ...oidc, oidcIssuer: undefined }, '::', /--oidc-issuer/],
    ['OIDC without a client', { ...oidc, oidcClientId: undefined }, '::', /--oidc-client-id/],
    ['an issuer in the clear', { ...oidc, oidcIssuer: 'http://id.example.com' }, '::', /https/],
    ['a proxy at no address', { auth: 'proxy' }, '::', /--trusted-proxy/],
    ['sign-in that is also waived', { ...oidc, allowAnyoneWithoutSignIn: true }, '::', /contradicts/],
  ])('%s', (_name, flags, host, words) => {
    let told = '';
    try {
      checkSettings(settingsFrom(flags), host, PUBLIC);
    } catch (error) {
      told = `${error.message} ${error.hint}`;
    }
    expect(told).toMatch(words);
  });

  it('OIDC without a public URL', () => {
    expect(() => checkSettings(settingsFrom(oidc), '::', undefined)).toThrow(/--public-url/);
  });

  it.each([
    { embedOrigin: ['*'] },
    { embedOrigin: ['https://*'] },
    { embedOrigin: ['https://*.com'] },
    { embedOrigin: ['https://portal.example.com/page'] },
    { embedOrigin: ["https://portal.example.com; script-src 'unsafe-inline'"] },
    { trustedProxy: ['proxy.example.com'] },
    { trustedProxy: ['10.0.0.0/33'] },
    { trustedProxy: ['10.0.0.0/'] },
    { allowedHost: ['https://holdup'] },
    { sessionHours: '0' },
    { proxySignOutUrl: 'javascript:alert(1)' },
    { auth: 'none' },
  ])('%j', (flags) => {
    expect(() => settingsFrom(flags)).toThrow(/must be/);
  });
});

describe('settings that are taken', () => {
  it.each([
    [{}, '127.0.0.1'],
    [{}, '::1'],
    [{}, 'localhost'],
    [{ allowAnyoneWithoutSignIn: true }, '0.0.0.0'],
    [oidc, '0.0.0.0'],
    [{ auth: 'proxy', trustedProxy: ['10.0.0.0/8', 'fd00::/8', '::1'] }, '0.0.0.0'],
  ])('%j on %s', (flags, host) => {
    expect(() => checkSettings(settingsFrom(flags), host, PUBLIC)).not.toThrow();
  });

  it('an origin as it is copied from the address bar', () => {
    const { embedOrigin } = settingsFrom({
      embedOrigin: ['https://Portal.example.com/', 'https://*.example.com:8443'],
    });
    expect(embedOrigin).toEqual(['https://portal.example.com', 'https://*.example.com:8443']);
  });
});

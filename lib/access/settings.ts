import * as z from 'zod';
import { isAddressRange } from '../common/addresses';
import { onOff, type Settings, type ValuesOf } from '../common/setting';

const listOf = (item: z.ZodType<string>) => z.array(item).default([]);
const name = z.string().trim().min(1, 'must not be empty');
const webUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });
const header = z
  .string()
  .regex(/^[\w-]+$/, 'must be the name of a header')
  .toLowerCase();

// Nothing here may be able to end a CSP directive or to stand for every site.
const ORIGIN = /^https?:\/\/(\*\.(?=[^.:]+\.))?([a-z0-9-]+(\.[a-z0-9-]+)*)(:\d{1,5})?$/;
const origin = z
  .string()
  .transform((text) => text.trim().toLowerCase().replace(/\/$/, ''))
  .pipe(z.string().regex(ORIGIN, 'must be an origin without a path, such as https://portal.example.com'));

export const accessSettings = {
  auth: {
    flag: '--auth <mode>',
    describe: 'how viewers sign in: local (no sign-in), oidc or proxy',
    schema: z.enum(['local', 'oidc', 'proxy'], 'must be local, oidc or proxy').default('local'),
  },
  allowAnyoneWithoutSignIn: {
    flag: '--allow-anyone-without-sign-in',
    describe: 'listen on other addresses without sign-in; anyone who reaches the port sees everything',
    schema: onOff,
  },
  allowedHost: {
    flag: '--allowed-host <name>',
    describe: 'a host name to accept besides localhost and the one in --public-url',
    schema: listOf(
      z
        .string()
        .toLowerCase()
        .regex(/^[a-z0-9_.-]+$/, 'must be a host name without scheme or port'),
    ),
    repeatable: true,
  },
  embedOrigin: {
    flag: '--embed-origin <origin>',
    describe: 'an origin whose pages may frame /embed',
    schema: listOf(origin),
    repeatable: true,
  },
  trustedProxy: {
    flag: '--trusted-proxy <address>',
    describe: 'an address or CIDR range whose identity headers and X-Forwarded-For are trusted',
    schema: listOf(z.string().trim().refine(isAddressRange, 'must be an IP address or a range such as 10.0.0.0/8')),
    repeatable: true,
  },
  userPrefix: {
    flag: '--user-prefix <text>',
    describe: 'the prefix that the API server gives to user names',
    schema: z.string().default(''),
  },
  groupPrefix: {
    flag: '--group-prefix <text>',
    describe: 'the prefix that the API server gives to groups',
    schema: z.string().default(''),
  },
  oidcIssuer: { flag: '--oidc-issuer <url>', describe: "the provider's issuer URL", schema: webUrl.optional() },
  oidcClientId: {
    flag: '--oidc-client-id <id>',
    describe: "Holdup's client id at the provider",
    schema: name.optional(),
  },
  oidcClientSecret: {
    flag: '--oidc-client-secret <secret>',
    describe: 'the client secret, unless the client is public; prefer the variable',
    schema: name.optional(),
  },
  oidcScopes: {
    flag: '--oidc-scopes <scopes>',
    describe: 'the scopes to request besides openid (default: email, profile and groups, where offered)',
    schema: z
      .string()
      .transform((scopes) => scopes.split(/[\s,]+/).filter(Boolean))
      .optional(),
  },
  oidcUserClaim: {
    flag: '--oidc-user-claim <claim>',
    describe: 'the claim that names the user',
    schema: name.default('email'),
  },
  oidcGroupsClaim: {
    flag: '--oidc-groups-claim <claim>',
    describe: 'the claim that lists the groups',
    schema: name.default('groups'),
  },
  oidcExtra: {
    flag: '--oidc-extra <key=claim>',
    describe: 'send a claim in the extra field of access reviews; Azure RBAC needs oid=oid',
    schema: listOf(z.string().regex(/^[^=\s]+=\S+$/, 'must look like oid=oid')).transform((pairs) =>
      pairs.map((pair) => ({ key: pair.slice(0, pair.indexOf('=')), claim: pair.slice(pair.indexOf('=') + 1) })),
    ),
    repeatable: true,
  },
  sessionHours: {
    flag: '--session-hours <hours>',
    describe: 'how long an OIDC session, or a stream in proxy mode, lasts',
    schema: z.coerce.number('must be a number').positive('must be above 0').max(720, 'must be at most 720').default(12),
  },
  proxyUserHeader: {
    flag: '--proxy-user-header <name>',
    describe: 'the header that names the user',
    schema: header.default('x-forwarded-user'),
  },
  proxyGroupsHeader: {
    flag: '--proxy-groups-header <name>',
    describe: 'the header that lists the groups, separated by commas',
    schema: header.default('x-forwarded-groups'),
  },
  proxySignOutUrl: {
    flag: '--proxy-sign-out-url <url>',
    describe: 'where "Sign out" leads in proxy mode, such as /oauth2/sign_out',
    schema: z
      .string()
      .regex(/^(https?:\/\/|\/)\S*$/, 'must be a URL or a path')
      .optional(),
  },
} satisfies Settings;

export type AccessSettings = ValuesOf<typeof accessSettings>;

import { z } from 'zod';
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
    describe: 'who is looking: local (no sign-in), oidc or proxy',
    schema: z.enum(['local', 'oidc', 'proxy'], 'must be local, oidc or proxy').default('local'),
  },
  allowAnyoneWithoutSignIn: {
    flag: '--allow-anyone-without-sign-in',
    describe: 'listen beyond loopback in local mode: whoever reaches the port sees all that Holdup can read',
    schema: onOff,
  },
  allowedHost: {
    flag: '--allowed-host <name>',
    describe: 'a further host name under which Holdup is reached, beside localhost and that of --public-url',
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
    describe: 'an address or CIDR range whose identity headers and X-Forwarded-For are believed',
    schema: listOf(z.string().trim().refine(isAddressRange, 'must be an IP address or a range such as 10.0.0.0/8')),
    repeatable: true,
  },
  userPrefix: {
    flag: '--user-prefix <text>',
    describe: "put before the user's name in access reviews, as the API server's own prefix is",
    schema: z.string().default(''),
  },
  groupPrefix: {
    flag: '--group-prefix <text>',
    describe: 'put before each group in access reviews',
    schema: z.string().default(''),
  },
  oidcIssuer: { flag: '--oidc-issuer <url>', describe: "the provider's issuer URL", schema: webUrl.optional() },
  oidcClientId: { flag: '--oidc-client-id <id>', describe: "Holdup's client id there", schema: name.optional() },
  oidcClientSecret: {
    flag: '--oidc-client-secret <secret>',
    describe: 'its secret, best given as a variable; none for a public client',
    schema: name.optional(),
  },
  oidcScopes: {
    flag: '--oidc-scopes <scopes>',
    describe: 'the scopes to ask for beside openid (default: email, profile and groups, where offered)',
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
    describe: 'send a claim as this key of `extra` in access reviews; Azure RBAC needs oid=oid',
    schema: listOf(z.string().regex(/^[^=\s]+=\S+$/, 'must look like oid=oid')).transform((pairs) =>
      pairs.map((pair) => ({ key: pair.slice(0, pair.indexOf('=')), claim: pair.slice(pair.indexOf('=') + 1) })),
    ),
    repeatable: true,
  },
  sessionHours: {
    flag: '--session-hours <hours>',
    describe: 'how long an OIDC sign-in lasts, or a stream in proxy mode',
    schema: z.coerce.number('must be a number').positive('must be above 0').max(720, 'must be at most 720').default(12),
  },
  proxyUserHeader: {
    flag: '--proxy-user-header <name>',
    describe: 'the header that names the user',
    schema: header.default('x-forwarded-user'),
  },
  proxyGroupsHeader: {
    flag: '--proxy-groups-header <name>',
    describe: 'the header that lists the groups, split at commas',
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

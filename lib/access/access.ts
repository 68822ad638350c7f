import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import { inRanges } from '../common/addresses';
import type { Store } from '../store/store';
import { checkSettings } from './check-settings';
import { clientAddress } from './guard/client-address';
import { createGuard, type Guard } from './guard/guard';
import { createScopeFor, type ScopeFor } from './rbac/scope-for';
import type { AccessSettings } from './settings';
import { localSignIn } from './sign-in/local';
import { oidcSignIn } from './sign-in/oidc';
import { proxySignIn } from './sign-in/proxy';
import { sessionsIn } from './sign-in/sessions';

/** Who is looking, and what they may see. */
export interface Access {
  readonly signIn: boolean;
  /** The origins that may frame the embed. */
  readonly embedOrigins: readonly string[];
  /** Call it first on every request. */
  readonly guard: Guard;
  readonly scopeFor: ScopeFor;
  clientAddress(request: IncomingMessage): string;
}

export interface AccessOptions {
  readonly settings: AccessSettings;
  /** The address that the launcher listens on. */
  readonly host: string;
  /** With the base path, without a trailing slash. */
  readonly publicUrl?: string;
  readonly basePath: string;
  readonly store: Store;
  readonly log: Logger;
  readonly grantMs?: number;
}

/** Throws a `UserError` on settings that are unsafe or incomplete. */
export function createAccess({ settings, host, publicUrl, basePath, store, log, grantMs }: AccessOptions): Access {
  checkSettings(settings, host, publicUrl);
  if (settings.allowAnyoneWithoutSignIn)
    log.warn('Sign-in is off: whoever reaches this port sees all that Holdup can read.');
  const { auth: mode, allowedHost: allowedHosts, embedOrigin: embedOrigins } = settings;
  const isTrusted = inRanges(settings.trustedProxy);
  const signIn = {
    local: () => localSignIn(settings),
    proxy: () => proxySignIn(settings, isTrusted),
    oidc: () => oidcSignIn({ settings, publicUrl: publicUrl ?? '', basePath, sessions: sessionsIn(store), log }),
  }[mode]();

  return {
    signIn: mode !== 'local',
    embedOrigins,
    guard: createGuard({ signIn, basePath, publicUrl, allowedHosts, embedOrigins, log }),
    scopeFor: createScopeFor(mode !== 'local', log, grantMs),
    clientAddress: (request) => clientAddress(request, isTrusted),
  };
}

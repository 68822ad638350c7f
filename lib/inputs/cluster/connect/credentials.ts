import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '@/lib/common/user-error';
import { ClusterError } from '../cluster-error';
import type { Timing } from '../timing';
import { createAuthenticator, type Authentication } from './authenticator';
import { proxyFor } from './proxy';
import type { Target } from './target';

/** All that a request needs. */
export interface Session {
  readonly target: Target;
  readonly proxy: URL | undefined;
  readonly options: Authentication;
}

export interface CredentialOptions {
  readonly timing: Timing;
  readonly signal: AbortSignal;
  readonly onPluginOutput?: (text: string) => void;
}

/** Keeps the session of one cluster fresh. However many requests ask at once, it is loaded once. */
export class Credentials {
  #target?: Target;
  #authenticate?: ReturnType<typeof createAuthenticator>;
  #session?: Session;
  #loading?: Promise<Session>;
  #reloadAt = 0;
  #failures = 0;
  #lastRefusal = 0;

  constructor(
    private readonly readTarget: () => Target,
    private readonly options: CredentialOptions,
  ) {}

  /** Known once a session has been asked for. */
  get target(): Target | undefined {
    return this.#target;
  }

  session(): Promise<Session> {
    if (!this.#loading || Date.now() >= this.#reloadAt) {
      this.#reloadAt = Infinity;
      this.#session = undefined;
      this.#loading = this.#load();
    }
    return this.#loading;
  }

  /** After a 401. Says whether another session may be had now: a plugin is not run anew for every refusal. */
  refused(session: Session): boolean {
    if (session !== this.#session) return true;
    if (Date.now() - this.#lastRefusal < this.options.timing.longestBackoff) return false;
    this.#lastRefusal = Date.now();
    this.#authenticate = undefined;
    this.#reloadAt = 0;
    return true;
  }

  #currentTarget(): Target {
    try {
      const target = this.readTarget();
      if (!isDeepStrictEqual(target, this.#target)) this.#authenticate = undefined;
      return (this.#target = target);
    } catch (error) {
      // A kubeconfig may be caught half written, or have been a pipe.
      if (this.#target) return this.#target;
      throw error;
    }
  }

  async #load(): Promise<Session> {
    const { timing, signal, onPluginOutput } = this.options;
    try {
      const target = this.#currentTarget();
      const proxy = proxyFor(target, process.env);
      const plugin = { timeout: timing.plugin, signal, onOutput: onPluginOutput };
      this.#authenticate ??= createAuthenticator(target, proxy, plugin);
      const { options, expiresAt } = await this.#authenticate();
      this.#failures = 0;
      this.#reloadAt = Math.max(Date.now() + 1000, Math.min(expiresAt, Date.now() + timing.credentials));
      return (this.#session = { target, proxy, options });
    } catch (error) {
      this.#reloadAt = Date.now() + Math.min(1000 * 2 ** this.#failures++, timing.credentials / 2);
      throw error instanceof ClusterError
        ? error
        : new ClusterError(`The credentials cannot be loaded: ${messageOf(error)}`, {
            hint: 'Check that kubectl works with this context.',
          });
    }
  }
}

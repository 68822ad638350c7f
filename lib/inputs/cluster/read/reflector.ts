import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import type { Readability } from '@/lib/kube/coverage';
import type { Fields } from '@/lib/kube/fields';
import type { GroupKind } from '@/lib/kube/group-kind';
import { asClusterError, ClusterError } from '../cluster-error';
import type { Discovery, Resource } from './discovery';
import { Freshness } from './freshness';
import { ObjectCache } from './object-cache';
import { listAll, watchOnce, type RequestContext, type Position, type Query } from './requests';

export interface ReflectorSpec extends GroupKind, Omit<Query, 'resource'> {
  /** Spares discovery. */
  readonly resource?: Resource;
  /** Reads a kind only if it is cluster-scoped. Otherwise it only tells that it is namespaced. */
  readonly confined?: boolean;
  /** There is no answer without it. Any other reflector that keeps failing while these work is left unread. */
  readonly essential?: boolean;
}

export interface ReflectorContext extends Omit<RequestContext, 'signal'> {
  readonly discovery: Discovery;
  /** Bounds the lists that are under way at once. */
  readonly limit: LimitFunction;
  readonly watch: boolean;
  isClusterReachable(): boolean;
  /** Its status or freshness changed, and perhaps its objects. */
  onStatus(): void;
  onObjects(reflector: Reflector): void;
}

/** A watch that was resumed too late is accepted first and refused a moment later. */
const WATCH_PROOF_MS = 500;
const FAILURES_TO_GIVE_UP = 3;
const READY_CHECKS = 30;

/** One list, kept current by a watch through every fault, as by client-go's Reflector. Its objects are always those of one complete read. */
export class Reflector {
  status: Readability = 'pending';
  resource?: Resource;
  cache = new ObjectCache();
  readonly freshness: Freshness;
  readonly #stop = new AbortController();
  readonly #requests: RequestContext;
  #position?: Position;
  #doubted = false;
  #failuresAlone = 0;

  constructor(
    readonly spec: ReflectorSpec,
    private readonly context: ReflectorContext,
  ) {
    this.freshness = new Freshness(context.onStatus);
    this.#requests = { client: context.client, timing: context.timing, signal: this.#stop.signal };
    // It fails only by being stopped in a pause.
    this.#run().catch(() => {});
  }

  get answered(): boolean {
    return this.status !== 'pending' || this.freshness.outage !== undefined;
  }

  stop(): void {
    this.#stop.abort();
    this.freshness.clear();
  }

  async #run(): Promise<void> {
    const { watch, timing } = this.context;
    do {
      try {
        const justListed = !this.#position;
        if (justListed) await this.#list();
        if (!watch) return;
        if (this.#position) await this.#watch(this.#position, justListed);
        else await this.#untilTick(this.status === 'not-served' ? timing.poll : timing.forbiddenRetry);
      } catch (error) {
        if (!this.#stop.signal.aborted) await this.#recover(asClusterError(error));
      }
    } while (!this.#stop.signal.aborted && (watch || !this.answered));
  }

  #pause = (milliseconds: number) => sleep(milliseconds, undefined, { signal: this.#stop.signal });

  /** Reflectors wake together, so they share their discovery and kinds that arrive together are seen together. */
  #untilTick = (interval: number) => this.#pause(interval - (Date.now() % interval));

  #settle(status: Readability, cache = new ObjectCache()): void {
    this.#stop.signal.throwIfAborted();
    const changed = status === 'read' || status !== this.status || this.freshness.outage;
    this.status = status;
    this.cache = cache;
    this.#doubted = false;
    this.freshness.clear();
    if (status !== 'read') this.freshness.failures = 0;
    if (changed) this.context.onStatus();
  }

  async #list(): Promise<void> {
    const resource = this.spec.resource ?? (await this.context.discovery.find(this.spec));
    if (!resource) return this.#refused('not-served');
    this.resource = resource;
    if (this.spec.confined && resource.namespaced) return this.#settle('unread');
    if (this.status === 'not-served') this.#settle('pending');

    const fresh = new ObjectCache();
    const query = { ...this.spec, resource };
    try {
      // After a fault the server may be another, or behind, so only a first read trusts its cache.
      const fromCache = !!this.spec.essential && this.status === 'pending' && !this.freshness.failures;
      const onItem = (item: Fields) => fresh.put(item, resource, this.cache);
      const list = () => listAll(this.#requests, query, fromCache, onItem);
      this.#position = await this.context.limit(list);
    } catch (error) {
      const { status } = asClusterError(error).details;
      if (status === 403 || status === 404) return this.#refused(status === 403 ? 'forbidden' : 'not-served');
      throw error;
    }
    this.#settle('read', fresh);
  }

  /** A 403 or 404 after a good read or a failure is checked again first: the server may be starting. */
  async #refused(status: 'forbidden' | 'not-served'): Promise<void> {
    const suspect = status !== this.status && (this.status === 'read' || this.freshness.failures > 0);
    if (!suspect || this.#doubted) return this.#settle(status);
    const doubt = new ClusterError(`The API server is starting, or no longer lets Holdup read ${this.spec.kind}.`);
    this.freshness.fail(doubt, this.context.timing.grace);
    for (let checks = 0; checks < READY_CHECKS && (await this.context.discovery.isStarting()); checks++) {
      await this.#pause(1000);
    }
    await this.#pause(250);
    this.#doubted = true;
    return this.#list();
  }

  async #watch(position: Position, justListed: boolean): Promise<void> {
    const { resource, cache, context, freshness } = this;
    if (!resource) return;
    const started = Date.now();
    let proof: NodeJS.Timeout | undefined;
    const keepsUp = () => {
      const wasBehind = freshness.outage;
      freshness.clear();
      freshness.failures = this.#failuresAlone = 0;
      if (wasBehind) context.onStatus();
    };
    try {
      await watchOnce(this.#requests, { ...this.spec, resource }, position, {
        onOpen: () => (proof = setTimeout(keepsUp, WATCH_PROOF_MS)),
        onChange: (type, item) => {
          if (type === 'DELETED') cache.delete(item);
          else cache.put(item, resource);
          context.onObjects(this);
        },
      });
    } catch (error) {
      if (![403, 404, 405].includes(asClusterError(error).details.status ?? 0)) throw error;
      // A list tells whether the kind or the right is gone. One that can be listed but not watched is polled.
      this.#position = undefined;
      freshness.failures = 0;
      if (justListed) await this.#pause(context.timing.poll);
      return;
    } finally {
      clearTimeout(proof);
    }
    // A watch that ends at once counts as a failure, so that the loop backs off and the data turns stale.
    if (Date.now() - started < WATCH_PROOF_MS)
      throw new ClusterError('The API server closes every watch immediately.', { status: 200 });
  }

  async #recover(error: ClusterError): Promise<void> {
    const { timing, watch } = this.context;
    const { status, retryAfterMs = 0 } = error.details;
    this.#doubted = false;
    // After a blip or throttling the watch resumes. After more, the server may have been restored or replaced.
    if (status === 410 || (status !== 429 && this.freshness.failures > 0)) this.#position = undefined;

    const expiredPage = status === 410 && this.freshness.failures === 0;
    const alone = !this.spec.essential && this.context.isClusterReachable() && status !== 429 && status !== 410;
    if (alone) this.#failuresAlone++;
    if (
      !this.spec.essential &&
      !expiredPage &&
      (this.status !== 'read' || this.#failuresAlone >= FAILURES_TO_GIVE_UP)
    ) {
      const { failures } = this.freshness;
      this.#position = undefined;
      this.#settle(this.status === 'read' || this.status === 'pending' ? 'unread' : this.status);
      this.freshness.failures = failures + 1;
    } else {
      // A server that still answers gets a moment to put things right. A closed connection is told at once.
      this.freshness.fail(error, expiredPage || (status && this.status !== 'pending') ? timing.grace : 0);
    }

    const longest = this.#failuresAlone > 10 ? timing.forbiddenRetry : timing.longestBackoff;
    const backoff = Math.min(100 * 2 ** (this.freshness.failures - 1), longest) * (0.5 + Math.random() / 2);
    if (watch) await this.#pause(Math.max(backoff, retryAfterMs));
  }
}

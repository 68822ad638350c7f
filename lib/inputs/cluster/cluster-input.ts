import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { NO_WANTS, type Wants } from '@/lib/analysis/wants';
import type { Coverage } from '@/lib/kube/coverage';
import type { KubeObject } from '@/lib/kube/object';
import type { Connection } from '../../api/connection';
import type { Identity } from '../../api/identity';
import { sameItems } from '../../base/collections';
import type { Input, Observation } from '../input';
import { type Action, reviewAccess } from './access-review';
import { ApiClient } from './connect/api-client';
import { ServerClock } from './connect/server-clock';
import type { Target } from './connect/target';
import { judgeConnection } from './connection-state';
import { Discovery } from './read/discovery';
import { ReflectorPool } from './read/reflector-pool';
import { gatherObjects, planReads } from './read/gather';
import { isReadableOnlyAtHome } from './read/plan-kinds';
import { TIMING, type Timing } from './timing';

export interface ClusterOptions {
  /** Confines reading to these. */
  readonly namespaces?: readonly string[];
  /** False lists each thing once and tries nothing again, for a command that prints and ends. */
  readonly watch: boolean;
  /** Is given what a credential plugin writes to stderr, as it comes. */
  readonly onPluginOutput?: (text: string) => void;
  /** With it, an account that may list Flux objects only in its context's namespace is confined to that, as by `namespaces`. */
  readonly onConfined?: (cluster: string, namespace: string) => void;
  /** A hub applies to it, so it need have no Flux of its own. */
  readonly isSpoke?: boolean;
  readonly timing?: Partial<Timing>;
}

const LISTS_AT_ONCE = 16;

/** A live cluster. It reads the Flux kinds always, and the rest as the analysis wants it. */
export class ClusterInput implements Input {
  readonly origin = 'cluster';
  readonly #stop = new AbortController();
  readonly #clock = new ServerClock(() => {
    this.#replan();
    this.#changed();
  });
  readonly #client: ApiClient;
  readonly #pool: ReflectorPool;
  readonly #onConfined: ClusterOptions['onConfined'];
  readonly #limits: { timeoutMs: number; signal: AbortSignal };
  readonly #isSpoke: boolean;
  #namespaces: readonly string[];
  #onChange?: () => void;
  #wants = NO_WANTS;
  #coverage: Coverage = { origin: 'cluster', kinds: {} };
  #objects?: readonly KubeObject[];
  #connection: Connection = { state: 'connecting', since: new Date().toISOString() };
  #waiting: (() => void)[] = [];

  constructor(
    readonly name: string,
    readTarget: () => Target,
    { namespaces = [], watch, onPluginOutput, onConfined, isSpoke = false, timing: overrides }: ClusterOptions,
  ) {
    const timing = { ...TIMING, ...overrides };
    const { signal } = this.#stop;
    setMaxListeners(0, signal);
    this.#namespaces = [...new Set(namespaces)];
    this.#isSpoke = isSpoke;
    this.#onConfined = onConfined;
    this.#limits = { timeoutMs: timing.answer, signal };
    this.#client = new ApiClient(readTarget, { timing, signal, onPluginOutput }, this.#clock);
    this.#pool = new ReflectorPool({
      client: this.#client,
      discovery: new Discovery(this.#client, this.#limits),
      limit: pLimit(LISTS_AT_ONCE),
      timing,
      watch,
      isClusterReachable: () =>
        [...this.#pool.active].every(({ spec, freshness }) => !spec.essential || !freshness.failures),
      onStatus: () => this.#replan(),
      onObjects: (reflector) => this.#pool.active.has(reflector) && this.#changed(),
    });
  }

  start(onChange: () => void): void {
    this.#onChange = onChange;
    this.#replan();
  }

  observe(): Observation | undefined {
    if (!this.#hasRead) return undefined;
    this.#objects ??= gatherObjects(this.#pool);
    return { objects: this.#objects, coverage: this.#coverage, now: this.#clock.now() };
  }

  clock() {
    return { now: this.#clock.now(), speed: 1 };
  }

  connection(): Connection {
    return this.#connection;
  }

  want(wants: Wants): void {
    if (isDeepStrictEqual(wants, this.#wants)) return;
    this.#wants = wants;
    this.#replan();
  }

  async settled(): Promise<void> {
    while (
      !this.#stop.signal.aborted &&
      (!this.#onChange || [...this.#pool.active].some((reflector) => !reflector.answered))
    ) {
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  /** Whether RBAC lets `subject` do this. It rejects when the cluster gives no answer. */
  reviewAccess = (subject: Identity, action: Action): Promise<boolean> =>
    reviewAccess(this.#client, this.#limits, subject, action);

  async stop(): Promise<void> {
    this.#onChange = undefined;
    this.#pool.stop();
    this.#stop.abort();
    this.#wake();
  }

  get #hasRead(): boolean {
    return this.#connection.state === 'live' || this.#connection.state === 'stale';
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #changed(): void {
    this.#objects = undefined;
    this.#onChange?.();
  }

  #replan(): void {
    if (!this.#onChange || this.#stop.signal.aborted) return;
    const reach = { namespaces: this.#namespaces, home: this.#client.credentials.target?.namespace ?? '' };
    const before = { coverage: this.#coverage, connection: this.#connection, objects: this.#objects };
    const kinds = this.#pool.plan((use) => planReads(use, this.#wants, reach));
    if (this.#onConfined && !this.#hasRead && isReadableOnlyAtHome(kinds, reach)) {
      this.#namespaces = [reach.home];
      this.#onConfined(this.name, reach.home);
      return this.#replan();
    }
    if (!isDeepStrictEqual(kinds, this.#coverage.kinds)) this.#coverage = { origin: 'cluster', kinds };

    const { since = Date.now(), ...health } = judgeConnection([...this.#pool.active], {
      namespaces: this.#namespaces,
      hadRead: this.#hasRead,
      needsFlux: !this.#isSpoke,
    });
    const isSameState = health.state === before.connection.state;
    const { skewSeconds } = this.#clock;
    const next = {
      ...health,
      since: isSameState ? before.connection.since : new Date(this.#clock.at(since)).toISOString(),
      ...(skewSeconds && { clockSkewSeconds: skewSeconds }),
    };
    if (!isDeepStrictEqual(next, before.connection)) this.#connection = next;
    this.#wake();

    const isSame =
      this.#coverage === before.coverage &&
      this.#connection === before.connection &&
      before.objects !== undefined &&
      sameItems(before.objects, gatherObjects(this.#pool));
    if (!isSame) this.#changed();
  }
}

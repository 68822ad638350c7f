import type { Spoke } from '@/lib/analysis/spokes/spoke';
import type { Wants } from '@/lib/analysis/wants';
import { within } from '@/lib/common/within';
import type { Input, Observation } from '../input';
import type { ClusterInput } from './cluster-input';

export interface SpokeInput {
  /** Named after its context. */
  readonly input: ClusterInput;
  readonly kubeConfigs: readonly string[];
}

export interface HubOptions {
  readonly watch: boolean;
  /** Is told when a spoke cannot be read, and why. */
  readonly onSpokeProblem?: (text: string) => void;
}

/** How long all spokes together may hold back the first answer. A watch shows what arrives later. */
const LONGEST_WAIT_MS = { once: 5000, watch: 1000 };

/** A cluster with its spokes. Its connection is the hub's alone, and a spoke is read only once something applies to it. */
export class HubInput implements Input {
  readonly origin = 'cluster';
  readonly name: string;
  readonly reviewAccess: ClusterInput['reviewAccess'];
  readonly #started = new Set<ClusterInput>();
  readonly #tooSlow = new Set<ClusterInput>();
  readonly #problems = new Map<ClusterInput, string | undefined>();
  #waitLeft: number;
  #read?: readonly Spoke[];
  #onChange = () => {};

  constructor(
    private readonly hub: ClusterInput,
    readonly spokes: readonly SpokeInput[],
    private readonly options: HubOptions,
  ) {
    this.name = hub.name;
    this.reviewAccess = hub.reviewAccess;
    this.#waitLeft = LONGEST_WAIT_MS[options.watch ? 'watch' : 'once'];
  }

  start(onChange: () => void): void {
    this.#onChange = onChange;
    this.hub.start(onChange);
  }

  observe(): Observation | undefined {
    const observation = this.hub.observe();
    this.#read ??= this.spokes.map(({ input, kubeConfigs }) => {
      const isCurrent = input.connection().state === 'live' && !this.#tooSlow.has(input);
      return { context: input.name, kubeConfigs, read: isCurrent ? input.observe() : undefined };
    });
    return observation && { ...observation, spokes: this.#read };
  }

  clock = () => this.hub.clock();
  connection = () => this.hub.connection();

  want({ spokes: wanted = [], ...own }: Wants): void {
    this.hub.want(own);
    for (const { context, wants } of wanted) {
      const input = this.spokes.find(({ input }) => input.name === context)?.input;
      if (!input) continue;
      if (wants) input.want(wants);
      if (this.#started.has(input)) continue;
      this.#started.add(input);
      input.start(() => {
        const { problem } = input.connection();
        this.#spokeChanged(input, problem && [problem.message, problem.hint].filter(Boolean).join(' '));
      });
    }
  }

  async settled(): Promise<void> {
    await this.hub.settled();
    const pending = new Set([...this.#started].filter((input) => !this.#tooSlow.has(input)));
    const began = Date.now();
    await within(
      this.#waitLeft,
      Promise.all([...pending].map((input) => input.settled().then(() => pending.delete(input)))),
    );
    this.#waitLeft = Math.max(0, this.#waitLeft - (Date.now() - began));
    if (this.options.watch) return;
    for (const input of pending) {
      this.#tooSlow.add(input);
      this.#spokeChanged(input, `It did not answer within ${LONGEST_WAIT_MS.once / 1000} s.`);
    }
  }

  async stop(): Promise<void> {
    await Promise.all([this.hub, ...this.spokes.map(({ input }) => input)].map((input) => input.stop()));
  }

  #spokeChanged(input: ClusterInput, problem: string | undefined): void {
    if (problem && problem !== this.#problems.get(input))
      this.options.onSpokeProblem?.(`The remote cluster ${input.name} cannot be read. ${problem}`);
    this.#problems.set(input, problem);
    this.#read = undefined;
    this.#onChange();
  }
}

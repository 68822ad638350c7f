import type { ClusterError, Problem } from '../cluster-error';

export interface Trouble {
  /** When the data was last known to be current. */
  readonly since: number;
  readonly problem: Problem;
}

/** Whether one feed is keeping up, and if not, since when. */
export class Freshness {
  /** Failures since it last kept up. */
  failures = 0;
  #trouble?: Trouble;
  #declared = false;
  #timer?: NodeJS.Timeout;

  constructor(private readonly onChange: () => void) {}

  get trouble(): Trouble | undefined {
    return this.#declared ? this.#trouble : undefined;
  }

  /** It is declared after `grace`, unless the feed has caught up by then. */
  fail({ problem, details }: ClusterError, grace: number): void {
    this.failures++;
    this.#trouble = { since: this.#trouble?.since ?? details.since ?? Date.now(), problem };
    const declare = () => {
      this.#declared = true;
      this.onChange();
    };
    if (this.#declared || grace === 0) declare();
    else this.#timer ??= setTimeout(declare, grace).unref();
  }

  /** The caller announces it, together with the data that made it so. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#trouble = undefined;
    this.#declared = false;
  }
}

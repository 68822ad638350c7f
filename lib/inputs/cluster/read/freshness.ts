import type { ClusterError, Problem } from '../cluster-error';

export interface Outage {
  /** When the data was last known to be current. */
  readonly since: number;
  readonly problem: Problem;
}

/** Whether one reflector is keeping up, and if not, since when. */
export class Freshness {
  /** Failures since it last kept up. */
  failures = 0;
  #outage?: Outage;
  #declared = false;
  #timer?: NodeJS.Timeout;

  constructor(private readonly onChange: () => void) {}

  get outage(): Outage | undefined {
    return this.#declared ? this.#outage : undefined;
  }

  /** It is declared after `grace`, unless the reflector has caught up by then. */
  fail({ problem, details }: ClusterError, grace: number): void {
    this.failures++;
    this.#outage = { since: this.#outage?.since ?? details.since ?? Date.now(), problem };
    const declare = () => {
      this.#declared = true;
      this.onChange();
    };
    if (this.#declared || grace === 0) declare();
    else this.#timer ??= setTimeout(declare, grace).unref();
  }

  /** Does not call `onChange`: the caller does, once the new data is in place. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#outage = undefined;
    this.#declared = false;
  }
}

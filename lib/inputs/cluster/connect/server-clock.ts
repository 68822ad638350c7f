import { SECOND } from '@/lib/base/duration';

/** A Date header counts whole seconds, and the API servers of one cluster differ a little. */
const TOLERANCE_MS = 2 * SECOND;
const WORTH_A_WARNING_MS = 30 * SECOND;

/** The API server's time, as the Date headers of its answers tell it. A cluster's timestamps mean nothing by any other. */
export class ServerClock {
  #ahead = 0;

  constructor(private readonly onChange: () => void = () => {}) {}

  /** The header was written between `sentAt` and `answeredAt`, which are by this machine's clock. */
  hear(header: string | undefined, sentAt: number, answeredAt: number): void {
    const date = Date.parse(header ?? '');
    if (Number.isNaN(date)) return;
    const [least, most] = [date - answeredAt, date + SECOND - sentAt];
    const fits = (ahead: number) => ahead >= least - TOLERANCE_MS && ahead <= most + TOLERANCE_MS;
    if (fits(this.#ahead)) return;
    // A slow request spends its time before the header is written, so the answer's arrival is the better guide.
    this.#ahead = fits(0) ? 0 : least + SECOND / 2;
    this.onChange();
  }

  /** The API server's time at a moment of this machine's. */
  at(local: number): number {
    return local + this.#ahead;
  }

  now(): number {
    return this.at(Date.now());
  }

  /** How far this machine is ahead, or if negative behind. Undefined while that is too little to mention. */
  get skewSeconds(): number | undefined {
    return Math.abs(this.#ahead) < WORTH_A_WARNING_MS ? undefined : Math.round(-this.#ahead / SECOND);
  }
}

/** One stage's view of the time. It notes the first moment that it was asked about which is still to come. */
export class Clock {
  private next: number | undefined;

  constructor(readonly now: number) {}

  hasPassed(moment: number): boolean {
    if (moment <= this.now) return true;
    this.next = Math.min(this.next ?? moment, moment);
    return false;
  }

  /** When time alone changes what the stage found. */
  get recheckAt(): number | undefined {
    return this.next;
  }
}

import type { Connection } from '../api/connection';
import { coverageOfDump } from '../flux/dump-coverage';
import { trim } from '../flux/trim';
import type { Coverage } from '../kube/coverage';
import type { KubeObject } from '../kube/object';
import { idOfObject } from '../kube/ref';
import type { Input, Observation } from './input';
import { type Recording, shiftTimes } from './recording';

/** How long the clock stands at the incident, so that it can be read. */
export const REST_MS = 180_000;
const CALM_MS = 20_000;
const BURST_MS = 100;
const TICK_MS = 100;

/**
 * Plays a recording: it rests at the incident, plays on to the recovery, and goes round again from the healthy
 * cluster. Each round's times are shifted past the round before, so the clock never runs backwards.
 */
export class RecordingInput implements Input {
  readonly name = 'demo';
  readonly origin = 'recording';
  private readonly coverage: Coverage;
  private readonly objects = new Map<string, KubeObject>();
  private nextEvent = 0;
  /** In the recording's own time. */
  private position: number;
  private shift = 0;
  private restLeft = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly recording: Recording,
    private readonly opening: number,
    private readonly speed: number,
  ) {
    this.coverage = { ...coverageOfDump(recording.events.map((event) => event.object)), origin: 'recording' };
    this.position = recording.marks.bootstrap;
    if (opening === recording.marks.incident) this.restLeft = REST_MS;
  }

  *past(): Iterable<Observation> {
    const { events } = this.recording;
    for (let next = events[this.nextEvent]; next && next.at < this.opening; next = events[this.nextEvent]) {
      this.playTo(Math.min(next.at + BURST_MS, this.opening));
      this.position = events[this.nextEvent - 1]?.at ?? this.position;
      yield this.observe();
    }
  }

  start(onChange: () => void): void {
    this.playTo(this.opening);
    if (this.speed === 0) return;
    let last = Date.now();
    this.timer = setInterval(() => {
      // Capped, so that a laptop that wakes up carries on where it was.
      const elapsed = Math.min(Math.max(Date.now() - last, 0), 10 * TICK_MS);
      last = Date.now();
      if (this.advance(elapsed * this.speed)) onChange();
    }, TICK_MS);
  }

  observe(): Observation {
    return { objects: [...this.objects.values()], coverage: this.coverage, now: this.clock().now };
  }

  clock() {
    return { now: Math.floor(this.position) + this.shift, speed: this.restLeft > 0 ? 0 : this.speed };
  }

  connection(): Connection {
    return { state: 'live', since: new Date(this.recording.marks.bootstrap).toISOString() };
  }

  want(): void {}

  async settled(): Promise<void> {}

  async stop(): Promise<void> {
    clearInterval(this.timer);
  }

  /** Returns whether an object or the clock's speed changed. */
  private advance(elapsed: number): boolean {
    const { healthy, incident, recovered } = this.recording.marks;
    if (this.restLeft > 0) {
      this.restLeft -= elapsed;
      return this.restLeft <= 0;
    }
    const target = this.position + elapsed;
    if (this.position < incident && target >= incident) {
      this.playTo(incident);
      this.restLeft = REST_MS;
      return true;
    }
    if (this.position < recovered + CALM_MS) return this.playTo(target);

    this.shift += Math.ceil((this.position - healthy) / 1000) * 1000;
    this.objects.clear();
    this.nextEvent = 0;
    return this.playTo(healthy);
  }

  private playTo(position: number): boolean {
    const { events } = this.recording;
    const first = this.nextEvent;
    for (let event = events[first]; event && event.at <= position; event = events[++this.nextEvent]) {
      const object = event.type === 'DELETED' ? undefined : trim(event.object);
      if (object) this.objects.set(idOfObject(object), shiftTimes(object, this.shift));
      else this.objects.delete(idOfObject(event.object));
    }
    this.position = position;
    return this.nextEvent > first;
  }
}

import { Reflector, type ReflectorContext, type ReflectorSpec } from './reflector';

export type UseReflector = (spec: ReflectorSpec) => Reflector;

const MOST_LINGERING = 50;

/** Holds one reflector for each thing that is read, and lets go of it some time after it was last asked for. */
export class ReflectorPool {
  /** Those that the last plan asked for. */
  active: ReadonlySet<Reflector> = new Set();
  readonly #reflectors = new Map<string, Reflector>();
  readonly #lingering = new Map<Reflector, NodeJS.Timeout>();

  constructor(private readonly context: ReflectorContext) {}

  get lingering(): Reflector[] {
    return [...this.#lingering.keys()];
  }

  /** `plan` names all that is to be read now. Reflectors that are new start at once. */
  plan<Result>(plan: (use: UseReflector) => Result): Result {
    const active = new Set<Reflector>();
    const result = plan((spec) => {
      const key = JSON.stringify([spec.group, spec.kind, spec.namespace, spec.selectors, !!spec.confined]);
      const reflector = this.#reflectors.get(key) ?? new Reflector(spec, this.context);
      this.#reflectors.set(key, reflector);
      active.add(reflector);
      return reflector;
    });
    for (const [key, reflector] of this.#reflectors) {
      if (active.has(reflector)) this.#keep(reflector);
      else if (!this.#lingering.has(reflector)) {
        this.#lingering.set(
          reflector,
          setTimeout(() => this.#release(key, reflector), this.context.timing.linger).unref(),
        );
      }
    }
    // A rollout that moves through thousands of objects must not leave a watch behind for each.
    // But they stand in for one of the whole cluster until that has answered.
    const isHandingOver = [...active].some(({ spec, answered }) => spec.selectors && !spec.namespace && !answered);
    for (const [key, reflector] of isHandingOver ? [] : this.#reflectors) {
      if (this.#lingering.size > MOST_LINGERING && this.#lingering.has(reflector)) this.#release(key, reflector);
    }
    this.active = active;
    return result;
  }

  #keep(reflector: Reflector): void {
    clearTimeout(this.#lingering.get(reflector));
    this.#lingering.delete(reflector);
  }

  #release(key: string, reflector: Reflector): void {
    this.#keep(reflector);
    this.#reflectors.delete(key);
    reflector.stop();
  }

  stop(): void {
    for (const [key, reflector] of this.#reflectors) this.#release(key, reflector);
  }
}

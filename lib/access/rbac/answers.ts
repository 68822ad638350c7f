export const GRANT_MS = 15_000;

interface Answer {
  readonly allowed: boolean;
  readonly askedAt: number;
}

/** What RBAC has lately said about one identity on one cluster. */
export class Answers {
  readonly #known = new Map<string, Answer>();
  readonly #pending = new Map<string, Promise<boolean>>();

  /** A grant is asked again in the background at `grantMs` of age, and is never relied on at twice that age. */
  constructor(private readonly grantMs: number) {}

  /** An old denial is still given while it is asked again, since that shows nobody too much. */
  get(key: string, denialMs: number, review: () => Promise<boolean>): boolean | Promise<boolean> {
    const known = this.#known.get(key);
    const age = Date.now() - (known?.askedAt ?? 0);
    if (!known || (known.allowed && age >= 2 * this.grantMs)) return this.#ask(key, review);
    if (age >= (known.allowed ? this.grantMs : denialMs)) this.#ask(key, review).catch(() => {});
    return known.allowed;
  }

  hasGrant(): boolean {
    for (const { allowed, askedAt } of this.#known.values())
      if (allowed && Date.now() - askedAt < 2 * this.grantMs) return true;
    return false;
  }

  #ask(key: string, review: () => Promise<boolean>): Promise<boolean> {
    const pending = this.#pending.get(key) ?? this.#record(key, review());
    this.#pending.set(key, pending);
    return pending;
  }

  async #record(key: string, review: Promise<boolean>): Promise<boolean> {
    try {
      const allowed = await review;
      this.#known.set(key, { allowed, askedAt: Date.now() });
      return allowed;
    } catch (error) {
      // Forgotten, so that the next read has to wait for an answer and fails without one.
      this.#known.delete(key);
      throw error;
    } finally {
      this.#pending.delete(key);
    }
  }
}

import { Feed, type FeedContext, type FeedSpec } from './feed';

export type UseFeed = (spec: FeedSpec) => Feed;

const MOST_LINGERING = 50;

/** Holds one feed for each thing that is read, and lets go of it some time after it was last asked for. */
export class FeedPool {
  /** Those that the last plan asked for. */
  active: ReadonlySet<Feed> = new Set();
  readonly #feeds = new Map<string, Feed>();
  readonly #lingering = new Map<Feed, NodeJS.Timeout>();

  constructor(private readonly context: FeedContext) {}

  get lingering(): Feed[] {
    return [...this.#lingering.keys()];
  }

  /** `plan` names all that is to be read now. Feeds that are new start at once. */
  plan<Result>(plan: (use: UseFeed) => Result): Result {
    const active = new Set<Feed>();
    const result = plan((spec) => {
      const key = JSON.stringify([spec.group, spec.kind, spec.namespace, spec.selectors]);
      const feed = this.#feeds.get(key) ?? new Feed(spec, this.context);
      this.#feeds.set(key, feed);
      active.add(feed);
      return feed;
    });
    for (const [key, feed] of this.#feeds) {
      if (active.has(feed)) this.#keep(feed);
      else if (!this.#lingering.has(feed)) {
        this.#lingering.set(feed, setTimeout(() => this.#release(key, feed), this.context.timing.linger).unref());
      }
    }
    // A rollout that moves through thousands of objects must not leave a watch behind for each.
    for (const [key, feed] of this.#feeds) {
      if (this.#lingering.size > MOST_LINGERING && this.#lingering.has(feed)) this.#release(key, feed);
    }
    this.active = active;
    return result;
  }

  #keep(feed: Feed): void {
    clearTimeout(this.#lingering.get(feed));
    this.#lingering.delete(feed);
  }

  #release(key: string, feed: Feed): void {
    this.#keep(feed);
    this.#feeds.delete(key);
    feed.stop();
  }

  stop(): void {
    for (const [key, feed] of this.#feeds) this.#release(key, feed);
  }
}

import { type FSWatcher, watch } from 'node:fs';
import path from 'node:path';
import type { Connection } from '@/lib/api/connection';
import { messageOf } from '@/lib/common/user-error';
import { fixedInput } from '../fixed-input';
import type { Input } from '../input';
import { type Checkout, readCheckout } from './checkout/checkout';
import type { RepositoryOptions } from './entries/read-clusters';
import { jobCache } from './kustomize/scratch';
import { type ClusterInCheckout, clustersIn } from './open-repository';
import { withTools } from './render/tools';

/** A save, a pull or a change of branch touches many files. */
const QUIET_MS = 300;

/** Reads a checkout again whenever one of its files changes. Only what has changed is built again. */
class WatchedCheckout {
  readonly listeners = new Set<() => void>();
  clusters: readonly ClusterInCheckout[] = [];
  /** Why the clusters are as of an earlier reading. */
  problem: Connection['problem'];
  private readonly cache = jobCache();
  private watchers: FSWatcher[] = [];
  private unwatched: Connection['problem'];
  private timer?: NodeJS.Timeout;
  private reading: Promise<unknown> = Promise.resolve();
  private isWaiting = false;
  private isStopped = false;

  constructor(private readonly options: RepositoryOptions) {}

  open(): Promise<void> {
    const first = this.read();
    this.reading = first.catch(() => this.stop());
    return first;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    for (const watcher of this.watchers) watcher.close();
  }

  private async read(): Promise<void> {
    const checkout = readCheckout(this.options.repo ?? '.');
    // Before the files are read, so that no change falls between the two.
    this.watchFolders(checkout);
    this.clusters = await withTools({ ...this.options, cache: this.cache }, (tools) =>
      clustersIn(checkout, this.options, tools),
    );
    this.problem = this.unwatched;
  }

  /** Each by itself: a recursive watch would also take in `.git` and all that Git ignores. */
  private watchFolders({ directory, tree }: Checkout): void {
    const before = this.watchers;
    this.unwatched = undefined;
    this.watchers = tree.folderPaths().flatMap((folder) => {
      const onChange = (_: unknown, name?: string | null) => {
        if (name !== '.git' && !tree.dropped.has(path.posix.join(folder, name ?? ''))) this.schedule();
      };
      try {
        return watch(path.join(directory, folder), { persistent: false }, onChange).on('error', onChange);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code !== 'ENOENT' && code !== 'EACCES')
          this.unwatched = {
            message: `The checkout cannot be watched (${code}).`,
            hint: 'Restart Holdup to see a change.',
          };
        return [];
      }
    });
    for (const watcher of before) watcher.close();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.isWaiting) this.reading = this.reading.then(() => this.readAgain());
      this.isWaiting = true;
    }, QUIET_MS).unref();
  }

  private async readAgain(): Promise<void> {
    this.isWaiting = false;
    if (this.isStopped) return;
    try {
      await this.read();
    } catch (error) {
      this.problem = { message: 'The checkout has changed, and cannot be read now.', hint: messageOf(error) };
    }
    for (const listener of this.listeners) listener();
  }
}

const GONE = {
  message: 'This cluster is no longer in the checkout.',
  hint: 'Restart Holdup to see the current clusters.',
};

/** One input for each cluster of a checkout, which follows the changes to its files. */
export async function watchRepository(options: RepositoryOptions): Promise<Input[]> {
  const watched = new WatchedCheckout(options);
  await watched.open();
  return watched.clusters.map(({ name, notes, observation }): Input => {
    let latest = observation;
    let listener = () => {};
    const current = () => watched.clusters.find((cluster) => cluster.name === name)?.observation;
    const observe = () => (latest = current() ?? latest);
    return {
      ...fixedInput({ name, origin: 'repository', notes, observation }),
      observe,
      connection() {
        const since = new Date(observe().now).toISOString();
        const problem = current() ? watched.problem : GONE;
        return problem ? { state: 'stale', since, problem } : { state: 'fixed', since };
      },
      start(onChange) {
        watched.listeners.add((listener = onChange));
        onChange();
      },
      async stop() {
        watched.listeners.delete(listener);
        if (!watched.listeners.size) watched.stop();
      },
    };
  });
}

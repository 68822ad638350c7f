import { perObject } from '@/lib/base/collections';
import { isKustomization } from '../../flux/kinds/kustomization';
import { refOf } from '../../kube/ref';
import type { Input, Observation } from '../input';
import type { RepositoryOptions } from './entries/read-clusters';
import { explainLive } from './explain-live';
import { pathOf } from './flux-refs';
import { openRepository } from './open-repository';
import { watchRepository } from './watch-repository';

// Every context of a fleet is given the same options, so the checkout is built once for all.
const openOnce = perObject(openRepository);
const watchOnce = perObject(watchRepository);

const UNMATCHED =
  'The checkout was not checked, because no single cluster in it matches this one. Choose one with --path.';

/** A cluster or a dump with the findings and lines of its checkout. States and causes stay the cluster's own. */
export async function withRepository(input: Input, options: RepositoryOptions, watch = false): Promise<Input> {
  const clusters = await (watch ? watchOnce : openOnce)(options);
  const explained = perObject((live: Observation) => perObject((checkout: Observation) => explainLive(live, checkout)));
  const choice = `The checkout holds ${clusters.length} clusters. Holdup uses the one whose entry path a Kustomization in ${input.name} applies. To choose one, use --path.`;

  function checkoutFor(live: Observation): Observation | undefined {
    // What the checkout said before it became unreadable may no longer be so.
    const current = clusters.map((cluster) => (cluster.connection().state === 'stale' ? undefined : cluster.observe()));
    return current[clusterRunning(live, current)];
  }

  const own: Pick<Input, 'notes' | 'caveat' | 'observe' | 'start' | 'stop'> = {
    notes: [...(input.notes ?? []), ...(clusters.length > 1 ? [choice] : (clusters[0]?.notes ?? []))],
    observe() {
      const live = input.observe();
      const checkout = live && checkoutFor(live);
      return checkout ? explained(live)(checkout) : live;
    },
    caveat() {
      const live = input.observe();
      return live && !checkoutFor(live) ? UNMATCHED : undefined;
    },
    start(onChange) {
      input.start(onChange);
      if (watch) clusters[0]?.start(onChange);
    },
    async stop() {
      await Promise.all([input.stop(), clusters[0]?.stop()]);
    },
  };
  // A proxy, so that what else the input offers, such as access reviews, is kept.
  return new Proxy(input, {
    get(target, key) {
      if (Object.hasOwn(own, key)) return own[key as keyof typeof own];
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/** The place among a checkout's clusters of the one that this is, or -1. */
export function clusterRunning(live: Observation, clusters: readonly (Observation | undefined)[]): number {
  if (clusters.length === 1) return 0;
  const paths = new Set(live.objects.filter((object) => isKustomization(refOf(object))).map(pathOf));
  const [only, second] = clusters.filter((cluster) => paths.has(cluster?.repository?.entry?.path ?? ''));
  return only && !second ? clusters.indexOf(only) : -1;
}

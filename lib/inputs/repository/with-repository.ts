import { perObject } from '@/lib/base/collections';
import { isKustomization } from '../../flux/kinds/kustomization';
import { refOf } from '../../kube/ref';
import type { Input, Observation } from '../input';
import type { RepositoryOptions } from './entries/read-clusters';
import { explainLive } from './explain-live';
import { pathOf } from './flux-refs';
import { openRepository } from './open-repository';

// Every context of a fleet is given the same options, so the checkout is built once for all.
const openOnce = perObject(openRepository);

/** A cluster or a dump with the findings and lines of its checkout. States and causes stay the cluster's own. */
export async function withRepository(input: Input, options: RepositoryOptions): Promise<Input> {
  const clusters = await openOnce(options);
  const explained = perObject((live: Observation) => {
    const checkout = clusterOf(live, clusters);
    return checkout ? explainLive(live, checkout) : live;
  });

  function observe(): Observation | undefined {
    const live = input.observe();
    return live && explained(live);
  }

  const choice = `The checkout holds ${clusters.length} clusters. Only one whose entry path a Kustomization of ${input.name} applies is used; --path names it.`;
  const notes = [...(input.notes ?? []), ...(clusters.length > 1 ? [choice] : (clusters[0]?.notes ?? []))];
  // A proxy, so that what else the input offers, such as access reviews, is kept.
  return new Proxy(input, {
    get(target, key) {
      if (key === 'observe') return observe;
      if (key === 'notes') return notes;
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

function clusterOf(live: Observation, clusters: readonly Input[]): Observation | undefined {
  if (clusters.length === 1) return clusters[0]?.observe();
  const paths = new Set(live.objects.filter((object) => isKustomization(refOf(object))).map(pathOf));
  const [only, second] = clusters.filter(({ name }) => paths.has(name));
  return second ? undefined : only?.observe();
}

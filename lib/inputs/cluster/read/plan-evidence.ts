import type { KindCoverage, Readability } from '@/lib/kube/coverage';
import { append } from '@/lib/base/collections';
import type { Wants } from '@/lib/analysis/wants';
import type { UseReflector } from './reflector-pool';
import { mayRead, type Reach } from './plan-kinds';
import type { Query } from './requests';

/** Past this many selectors in a namespace, one watch of the whole namespace is cheaper. */
const MOST_PER_NAMESPACE = 6;
/** For Pods, and again for Events. */
const MOST_FEEDS = 150;

type Need = readonly [namespace: string, selectors: Query['selectors']];

const escaped = (value: string) => value.replace(/[\\,=]/g, '\\$&');

function plan(use: UseReflector, kind: string, plural: string, needs: readonly Need[], reach: Reach): KindCoverage {
  const byNamespace = new Map<string, Query['selectors'][]>();
  for (const [namespace, selectors] of needs) if (mayRead(reach, namespace)) append(byNamespace, namespace, selectors);

  const resource = { apiVersion: 'v1', kind, plural, namespaced: true };
  const most = Math.min(MOST_PER_NAMESPACE, MOST_FEEDS / byNamespace.size);
  const namespaces: Record<string, Readability> = {};
  for (const [namespace, all] of [...byNamespace].slice(0, MOST_FEEDS)) {
    for (const selectors of all.length > Math.max(1, most) ? [undefined] : all) {
      const { status } = use({ group: '', kind, resource, namespace, selectors });
      // Never `read`: only some objects were asked for, so one that is not here need not be absent.
      if (status === 'forbidden' || status === 'pending') namespaces[namespace] = status;
    }
  }
  return { status: 'unread', resource: plural, namespaced: true, namespaces };
}

/** Reads the Pods and Events of the few nodes that need them. */
export function planEvidence(use: UseReflector, { pods, events }: Wants, reach: Reach): Record<string, KindCoverage> {
  const podNeeds = pods.map(({ namespace, selector }): Need => [namespace, { labelSelector: selector }]);
  // The Events of cluster-scoped objects are kept in `default`.
  const eventNeeds = events.map(({ namespace, kind, name }): Need => {
    const fieldSelector = `involvedObject.kind=${escaped(kind)},involvedObject.name=${escaped(name)}`;
    return [namespace || 'default', { fieldSelector }];
  });
  return {
    Pod: plan(use, 'Pod', 'pods', podNeeds, reach),
    Event: plan(use, 'Event', 'events', eventNeeds, reach),
  };
}

import type { Draft } from '../tracers/graph-builder';
import { descendsFrom } from '../edges/providers';
import { isFluxVertex, type FluxVertex } from '../graph/graph';
import { append } from '../../base/collections';
import { howToWaitFor } from '../causes/ordering-advice';
import { quote, say, type Sentence } from '../../report/sentence';
import { reachable } from '../../base/traverse';
import { fullName } from '../../report/words';
import type { Rule } from './rule';
import { applied, startOrder } from './start-order';

interface Need {
  readonly user: FluxVertex;
  readonly what: Sentence;
}

function needsByProvider(draft: Draft): Map<FluxVertex, Need[]> {
  const byProvider = new Map<FluxVertex, Need[]>();
  for (const user of draft.fluxVertices) {
    for (const { type, to, needs, weak } of user.links) {
      if (type !== 'needs' && (type !== 'input' || weak)) continue;
      const provider = type === 'needs' ? to : draft.ownership.shared.has(to.id) ? undefined : to.owner;
      if (!provider || !isFluxVertex(provider) || descendsFrom(user, provider) || descendsFrom(provider, user))
        continue;
      if (type === 'input') append(byProvider, provider, { user, what: say`${fullName(to)}` });
      else if (needs?.is === 'crd')
        append(byProvider, provider, { user, what: say`the CRD of ${quote(user.id, needs.name)}` });
      else if (needs?.is === 'namespace')
        append(byProvider, provider, { user, what: say`namespace ${quote(user.id, needs.name)}` });
    }
  }
  return byProvider;
}

export const undeclaredDependency: Rule = (draft) => {
  const byProvider = needsByProvider(draft);
  if (!byProvider.size) return [];
  const order = startOrder(draft, ({ type }) => type !== 'needs' && type !== 'input');
  return [...byProvider].flatMap(([provider, needs]) => {
    const ordered = reachable([applied(provider)], (step) => order.after(step));
    const unordered = new Map(needs.filter(({ user }) => !ordered.has(applied(user))).map((need) => [need.user, need]));
    return [...unordered.values()].map(({ user, what }) => ({
      code: 'undeclared-dependency',
      severity: 'warning',
      parties: [user, provider],
      message: say`${fullName(user)} needs ${what} from ${fullName(provider)}, but nothing orders it after that. On a fresh cluster it fails until a retry finds it there.`,
      fix: howToWaitFor(user, provider),
    }));
  });
};

import { append } from '../../base/collections';
import { quote, say, type Sentence } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { startOf } from '../../report/order/start-order';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { type FluxNode, isFluxNode, type ResolvedGraph } from '../graph/graph';
import { descendsFrom } from '../index/ownership';
import { howToWaitFor } from '../words/ordering-advice';
import { momentGraph } from './moment-graph';
import type { FindingRule } from './rule';

interface Need {
  readonly user: FluxNode;
  readonly what: Sentence;
}

function needsByProvider(graph: ResolvedGraph): Map<FluxNode, Need[]> {
  const byProvider = new Map<FluxNode, Need[]>();
  for (const user of graph.activeFlux) {
    for (const { type, to, facts, weak } of user.edges) {
      if (type !== 'needs' && (type !== 'input' || weak)) continue;
      const provider = type === 'needs' ? to : graph.ownership.isShared(to.id) ? undefined : to.owner;
      if (
        !provider ||
        !isFluxNode(provider) ||
        descendsFrom(graph, user, provider) ||
        descendsFrom(graph, provider, user)
      )
        continue;
      if (type === 'input') append(byProvider, provider, { user, what: say`${fullName(to)}` });
      else if (facts.is === 'provider')
        append(byProvider, provider, {
          user,
          what: say`${facts.of === 'crd' ? 'the CRD of' : 'namespace'} ${quote(user.id, facts.name)}`,
        });
    }
  }
  return byProvider;
}

function fixFor(graph: ResolvedGraph, user: FluxNode, provider: FluxNode): FixStep[] {
  const steps = howToWaitFor(graph, user, provider);
  if (steps.length) return steps;
  const words = say`The dependsOn and the health checks that lead to ${fullName(provider)} exist, but one of them passes without waiting. \`holdup order\` with both names shows which.`;
  return [{ text: words }];
}

export const undeclaredDependency: FindingRule = (graph) => {
  const byProvider = needsByProvider(graph);
  if (!byProvider.size) return [];
  const order = momentGraph(
    [...byProvider].flatMap(([provider, needs]) => [provider, ...needs.map(({ user }) => user)]),
    ({ type }, { strength }) => type !== 'needs' && type !== 'input' && strength !== 'seeded',
  );
  return [...byProvider].flatMap(([provider, needs]) => {
    const ordered = reachable([startOf(provider)], (step) => order.after(step));
    const unordered = new Map(needs.filter(({ user }) => !ordered.has(startOf(user))).map((need) => [need.user, need]));
    return [...unordered.values()].map(({ user, what }) => ({
      code: 'undeclared-dependency',
      severity: 'warning',
      parties: [user, provider],
      message: say`${fullName(user)} needs ${what} from ${fullName(provider)}, but does not depend on it. On a fresh cluster it fails and retries until that exists.`,
      fix: fixFor(graph, user, provider),
    }));
  });
};

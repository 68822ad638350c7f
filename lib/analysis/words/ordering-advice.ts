import { say } from '../../base/sentence';
import { isKustomization } from '../../flux/kinds/kustomization';
import { hasTypedDependencies } from '../../flux/references';
import { dependsOnYaml, healthCheckLines, WAIT_YAML } from '../../flux/snippets';
import { at } from '../../kube/fields';
import { isInPlace, type NewEdge, wouldDeadlock } from '../../report/order/would-deadlock';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { descendsFrom } from '../index/ownership';
import { paste } from './explanation';
import { beforeMovingFrom } from './moving-objects';

/** The Kustomization that is, or applies, a node. */
export function kustomizationOf(node: ResolvedNode): FluxNode | undefined {
  if (isFluxNode(node) && isKustomization(node.target)) return node;
  const owner = node.owner;
  return owner && isKustomization(owner.target) ? owner : undefined;
}

const checkOf = (node: ResolvedNode) =>
  ['spec:', ...healthCheckLines(String(at(node.indexed?.object, 'apiVersion')), node.target)].join('\n');

/** An edge to add, and the words for that. */
type Advice = NewEdge & { readonly step: FixStep };

const dependOn = (from: FluxNode, to: FluxNode, why = say``): Advice => ({
  from,
  to,
  type: 'dependsOn',
  step: paste(
    say`Make ${fullName(from)} depend on ${fullName(to)}${why}:`,
    dependsOnYaml(from.target, to.target, to.flux.object.apiVersion),
    from,
    to,
  ),
});

const checkHealth = (from: FluxNode, to: FluxNode): Advice => ({
  from,
  to,
  type: 'healthCheck',
  step: paste(
    say`Make ${fullName(from)} wait for ${fullName(to)}; without a health check it is Ready as soon as it has applied the manifest:`,
    checkOf(to),
    from,
    to,
  ),
});

/**
 * What makes `waiter` wait for `goal`. `dependsOn` joins only two of a kind, so across kinds it goes through
 * Kustomizations. Empty where all of that is in place.
 */
export function howToWaitFor(graph: ResolvedGraph, waiter: FluxNode, goal: FluxNode): FixStep[] {
  const tried = (...advice: Advice[]): FixStep[] => {
    const lacking = advice.filter((each) => !isInPlace(each));
    if (!wouldDeadlock(lacking)) return lacking.map(({ step }) => step);
    return [
      {
        text: say`Do not make ${fullName(waiter)} wait for ${fullName(goal)}: with the current dependencies that would be a deadlock. Move what it needs into a Kustomization of its own, and make both depend on that one.`,
      },
      ...beforeMovingFrom(goal),
    ];
  };
  if (waiter.target.kind === goal.target.kind || hasTypedDependencies(waiter.target))
    return tried(dependOn(waiter, goal));
  const from = kustomizationOf(waiter);
  const to = kustomizationOf(goal);
  if (goal === to && (!from || descendsFrom(graph, from, to))) {
    if (wouldDeadlock([dependOn(waiter, goal)]) && !descendsFrom(graph, waiter, goal))
      return tried(dependOn(waiter, goal));
    const words = say`To have it wait for ${fullName(goal)}, apply ${fullName(waiter)} from a Kustomization of its own, outside that one, with:`;
    return [
      paste(words, dependsOnYaml(from?.target ?? waiter.target, goal.target, goal.flux.object.apiVersion), goal),
      ...beforeMovingFrom(waiter.owner),
    ];
  }
  if (!from || !to || descendsFrom(graph, from, to)) {
    const words = say`Put ${fullName(goal)} in a Kustomization of its own that waits for it, and make the Kustomization that applies the rest depend on that one:`;
    return [paste(words, WAIT_YAML, goal), ...beforeMovingFrom(goal.owner)];
  }
  return goal === to
    ? tried(dependOn(from, to))
    : tried(dependOn(from, to, say`, which applies ${fullName(goal)}`), checkHealth(to, goal));
}

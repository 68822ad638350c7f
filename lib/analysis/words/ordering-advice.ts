import { say } from '../../base/sentence';
import { isKustomization } from '../../flux/kinds/kustomization';
import { hasTypedDependencies } from '../../flux/references';
import { dependsOnYaml, healthCheckLines, WAIT_YAML } from '../../flux/snippets';
import { at } from '../../kube/fields';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { descendsFrom } from '../index/ownership';
import { paste } from './explanation';

/** The Kustomization that is, or applies, a node. */
export function kustomizationOf(node: ResolvedNode): FluxNode | undefined {
  if (isFluxNode(node) && isKustomization(node.target)) return node;
  const owner = node.owner;
  return owner && isKustomization(owner.target) ? owner : undefined;
}

const checkOf = (node: ResolvedNode) =>
  ['spec:', ...healthCheckLines(String(at(node.indexed?.object, 'apiVersion')), node.target)].join('\n');

/** What makes `waiter` wait for `goal`. `dependsOn` joins only two of a kind, so across kinds it goes through Kustomizations. */
export function howToWaitFor(graph: ResolvedGraph, waiter: FluxNode, goal: FluxNode): FixStep[] {
  const dependOn = (from: FluxNode, to: FluxNode, why = say``) =>
    paste(
      say`Make ${fullName(from)} depend on ${fullName(to)}${why}:`,
      dependsOnYaml(from.target, to.target, to.flux.object.apiVersion),
      from,
      to,
    );
  if (waiter.target.kind === goal.target.kind || hasTypedDependencies(waiter.target)) return [dependOn(waiter, goal)];
  const from = kustomizationOf(waiter);
  const to = kustomizationOf(goal);
  if (goal === to && (!from || descendsFrom(graph, from, to))) {
    const words = say`To have it wait for ${fullName(goal)}, apply ${fullName(waiter)} from a Kustomization of its own, outside that one, with:`;
    return [paste(words, dependsOnYaml(from?.target ?? waiter.target, goal.target, goal.flux.object.apiVersion), goal)];
  }
  if (!from || !to || descendsFrom(graph, from, to)) {
    const words = say`Put ${fullName(goal)} in a Kustomization of its own that waits for it, and make the Kustomization that applies the rest depend on that one:`;
    return [paste(words, WAIT_YAML, goal)];
  }
  const isDeclared = from.edges.some((edge) => edge.type === 'dependsOn' && edge.to === to);
  const waits = goal === to || to.edges.some((edge) => edge.type === 'healthCheck' && edge.to === goal);
  return [
    ...(isDeclared ? [] : [dependOn(from, to, goal === to ? say`` : say`, which applies ${fullName(goal)}`)]),
    ...(waits
      ? []
      : [
          paste(
            say`Make ${fullName(to)} wait for ${fullName(goal)}; without this it is Ready as soon as it has applied it:`,
            checkOf(goal),
            to,
            goal,
          ),
        ]),
  ];
}

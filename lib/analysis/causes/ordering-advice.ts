import { at } from '../../kube/fields';
import { dependsOnYaml, healthCheckLines, WAIT_YAML } from '../../flux/snippets';
import { descendsFrom } from '../edges/providers';
import { isFluxVertex, type FluxVertex, type Vertex } from '../graph/graph';
import type { FixStep } from '../../report/report';
import { say } from '../../report/sentence';
import { fullName } from '../../report/words';
import { paste } from './explanation';

/** The Kustomization that is, or applies, a node. */
export function kustomizationOf(vertex: Vertex): FluxVertex | undefined {
  if (isFluxVertex(vertex) && vertex.target.kind === 'Kustomization') return vertex;
  const owner = vertex.owner;
  return owner?.target.kind === 'Kustomization' ? owner : undefined;
}

const checkOf = (vertex: Vertex) =>
  ['spec:', ...healthCheckLines(String(at(vertex.known?.object, 'apiVersion')), vertex.target)].join('\n');

/** What makes `waiter` wait for `goal`. `dependsOn` joins only two of a kind, so across kinds it goes through Kustomizations. */
export function howToWaitFor(waiter: FluxVertex, goal: FluxVertex): FixStep[] {
  const dependOn = (from: FluxVertex, to: FluxVertex, why = say``) =>
    paste(
      say`Make ${fullName(from)} depend on ${fullName(to)}${why}:`,
      dependsOnYaml(from.target, to.target),
      from,
      to,
    );
  if (waiter.target.kind === goal.target.kind) return [dependOn(waiter, goal)];
  const from = kustomizationOf(waiter);
  const to = kustomizationOf(goal);
  if (goal === to && (!from || descendsFrom(from, to))) {
    const words = say`To have it wait for ${fullName(goal)}, apply ${fullName(waiter)} from a Kustomization of its own, outside that one, with:`;
    return [paste(words, dependsOnYaml(from?.target ?? waiter.target, goal.target), goal)];
  }
  if (!from || !to || descendsFrom(from, to)) {
    const words = say`Put ${fullName(goal)} in a Kustomization of its own that waits for it, and make the Kustomization that applies the rest depend on that one:`;
    return [paste(words, WAIT_YAML, goal)];
  }
  const isDeclared = from.links.some((link) => link.type === 'dependsOn' && link.to === to);
  const waits = goal === to || to.links.some((link) => link.type === 'healthCheck' && link.to === goal);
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

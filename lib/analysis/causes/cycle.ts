import { say, type Sentence } from '../../base/sentence';
import { shortestLoop } from '../../base/traverse';
import { isKustomization } from '../../flux/kinds/kustomization';
import { pathOf } from '../../kube/ref';
import type { EdgeType, Evidence, FixStep } from '../../report/report';
import { fullName, joined, listed, shortName } from '../../report/words';
import { neededCrd } from '../graph/edge-facts';
import type { ResolvedEdge, ResolvedNode } from '../graph/graph';
import { evidence, type Explanation } from '../words/explanation';
import { beforeMovingFrom } from '../words/moving-objects';

const MOST_STEPS = 6;

const VERBS: Readonly<Record<EdgeType, string>> = {
  dependsOn: 'depends on',
  source: 'is built from',
  healthCheck: 'waits for the health of',
  input: 'reads',
  appliedBy: 'is applied by',
  needs: 'needs something from',
};

/** `a depends on b, which waits for the health of a`. `loop` is the edges in order. */
export function describeLoop(loop: readonly ResolvedEdge[]): Sentence {
  const [first] = loop;
  if (!first) return [];
  if (loop.length === 1) return say`${fullName(first.from)} ${VERBS[first.type]} itself`;
  const name = (node: ResolvedNode) =>
    node.target.kind === first.from.target.kind && node.target.namespace === first.from.target.namespace
      ? shortName(node)
      : fullName(node);
  const verb = (edge: ResolvedEdge) => (neededCrd(edge) ? 'needs a CRD from' : VERBS[edge.type]);
  const steps = loop.slice(0, MOST_STEPS).map((edge) => say`${verb(edge)} ${name(edge.to)}`);
  return say`${fullName(first.from)} ${joined(steps, ', which ')}${loop.length > MOST_STEPS ? say`, and so on back to ${name(first.from)}` : ''}`;
}

/** The edge to cut. A child's `dependsOn` on the parent that applies it is the one that nothing needs. */
export function cutLoop(loop: readonly ResolvedEdge[]): FixStep[] {
  const declared = loop.filter(({ type }) => type === 'dependsOn');
  const onParent = declared.find(({ from, to }) => from.owner === to);
  const cut = onParent ?? declared.at(-1);
  if (!cut)
    return [
      { text: say`Move one of them into a Kustomization that is applied earlier, or create it once by hand.` },
      ...loop.filter(({ type }) => type === 'appliedBy').flatMap(({ to }) => beforeMovingFrom(to)),
    ];
  const remove = say`Remove ${{ id: cut.to.id, text: pathOf(cut.to.target) }} from the dependsOn of ${fullName(cut.from)}`;
  if (onParent && loop.length > 1)
    return [
      {
        text: say`${remove}. That is its parent, so it already starts after the parent has applied. If it must also wait for the parent's health, move it out of the parent's path.`,
      },
      ...beforeMovingFrom(cut.to),
    ];
  return [
    {
      text: say`${remove}${declared.length > 1 ? ', or remove whichever other dependsOn entry in the cycle is not needed' : ''}.`,
    },
  ];
}

/** A `dependsOn` cycle among the consumers of a source aborts the sort with which Flux wakes all of them. */
export function bystandersOf(loop: readonly ResolvedEdge[]): Evidence[] {
  const sourceOf = ({ edges }: ResolvedNode) => edges.find(({ type }) => type === 'source')?.to;
  const source = loop[0] && sourceOf(loop[0].from);
  if (
    !source ||
    !loop.every(({ type, from }) => type === 'dependsOn' && isKustomization(from.target) && sourceOf(from) === source)
  )
    return [];
  const members = new Set(loop.map(({ from }) => from));
  const others = source.firstIncoming(
    4,
    ({ type, from }) => type === 'source' && isKustomization(from.target) && !members.has(from),
  );
  if (!others.length) return [];
  const names = listed(others.map(({ from }) => fullName(from)));
  return [
    evidence(
      'analysis',
      source,
      say`The cycle also stops new revisions of ${fullName(source)} from triggering ${names}, so they apply only at their own interval`,
    ),
  ];
}

export function blockingLoop(members: readonly [ResolvedNode, ...ResolvedNode[]]): ResolvedEdge[] {
  const way = shortestLoop<ResolvedNode>(members[0], ({ edges }) =>
    edges.filter((edge) => edge.blocking).map((edge) => edge.to),
  );
  return way.flatMap(
    (node, index) => node.edges.find((edge) => edge.blocking && edge.to === way[(index + 1) % way.length]) ?? [],
  );
}

export function explainCycle(members: readonly [ResolvedNode, ...ResolvedNode[]]): Explanation {
  const loop = blockingLoop(members);
  const more =
    members.length > loop.length
      ? [
          evidence(
            'analysis',
            members[0],
            say`These objects are in more than one cycle, so removing one dependency may not be enough`,
          ),
        ]
      : [];
  return {
    summary: say`${describeLoop(loop)}, so ${loop.length > 1 ? 'none of them can ever' : 'it can never'} become ready.`,
    outlook: 'deadlock',
    evidence: [
      evidence(
        'analysis',
        members[0],
        say`Flux does not detect cycles: each member only reports that another is not ready`,
      ),
      ...more,
      ...bystandersOf(loop),
    ],
    fix: cutLoop(loop),
  };
}

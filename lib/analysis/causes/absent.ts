import { say } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { reconcileCommand } from '../../flux/commands';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { scalar } from '../../flux/snippets';
import { readability } from '../../kube/coverage';
import { isConfig, isNamespace } from '../../kube/group-kind';
import { createCommand, kubectl } from '../../kube/kubectl';
import type { Target } from '../../kube/ref';
import type { Evidence, FixStep } from '../../report/report';
import { fullName, listed } from '../../report/words';
import { blockingEdgesTo, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { makerKinds, makersOf } from '../index/makers';
import { nearMisses } from '../index/near-misses';
import { yetToApply } from '../states/first-applies';
import { repairReference } from '../words/dangling';
import { evidence, type Explanation, NOTHING_TO_DO, paste, run } from '../words/explanation';
import { waitingPodEvidence } from '../words/missing-config';
import { resetSteps, soonestTimeout, waitersWords } from '../words/waiters';

// Causes that are missing objects.

const waiterNames = (node: ResolvedNode) =>
  listed([...new Set(blockingEdgesTo(node).map(({ from }) => from))].map(fullName), 2);

export function createInput(graph: ResolvedGraph, node: ResolvedNode): FixStep[] {
  const { target } = node;
  const [maker] = makersOf(graph.index, target);
  if (maker)
    return [
      run(
        say`${fullName(maker)} should create it. Find out why it has not:`,
        kubectl('describe', maker.target),
        maker.target,
      ),
    ];
  return [
    run(
      say`Create it with the keys that its users expect, preferably through Git. To create it by hand:`,
      createCommand(target, '--from-literal=KEY=VALUE'),
      node,
    ),
  ];
}

type SummaryAndFix = Pick<Explanation, 'summary' | 'fix'>;

/** The words for a missing node, by the edge that first waits for it. */
export function missingBy(graph: ResolvedGraph, node: ResolvedNode, edge: ResolvedEdge): SummaryAndFix {
  const { target } = node;
  const name = fullName(node);
  const lister = graph.ownership.listedBy(node.id);
  if (lister) {
    const fix = [
      run(
        say`Apply it again:`,
        reconcileCommand(lister.target, ...[lister.flux.rules.commands.forceFlag ?? []].flat()),
        lister,
      ),
    ];
    return { summary: say`${name} does not exist any more, though ${fullName(lister)} applied it.`, fix };
  }
  if (isNamespace(target)) {
    const canCreateIt = isHelmRelease(edge.from.target) && edge.from.flux?.spec.targetNamespace === target.name;
    const yaml = `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${scalar(target.name)}`;
    return {
      summary: say`${name} does not exist, so ${waiterNames(node)} cannot apply into it.`,
      fix: [
        paste(say`Add the Namespace to a Kustomization that is applied earlier:`, yaml, node),
        ...(canCreateIt
          ? [
              paste(
                say`Or have ${fullName(edge.from)} create it:`,
                'spec:\n  install:\n    createNamespace: true',
                edge.from,
              ),
            ]
          : []),
      ],
    };
  }
  if (edge.type !== 'healthCheck' && edge.type !== 'dependsOn' && isConfig(target))
    return {
      summary: say`${name} does not exist, and is needed by ${waiterNames(node)}.`,
      fix: createInput(graph, node),
    };
  const verb = edge.type === 'dependsOn' ? 'depends on' : edge.type === 'healthCheck' ? 'health-checks' : 'reads from';
  const { hint, fix } = repairReference(graph, edge);
  return { summary: say`${fullName(edge.from)} ${verb} ${name}, which does not exist${hint}.`, fix };
}

function possibleMakers(graph: ResolvedGraph, node: ResolvedNode): ResolvedNode[] {
  if (node.owner) return [];
  const heldUp = reachable([node], (each) => blockingEdgesTo(each).map(({ from }) => from));
  // Each that is passed over is held up, so this many are enough to find four.
  return yetToApply(graph)
    .slice(0, heldUp.size + 4)
    .filter((each) => !heldUp.has(each))
    .slice(0, 4);
}

function namesLikeIt(graph: ResolvedGraph, node: ResolvedNode): Evidence[] {
  const similar = nearMisses(graph, node.target);
  return similar.length ? [evidence('analysis', node, say`Similar names: ${listed(similar.map(fullName))}`)] : [];
}

/** One of them may be what is to make it. */
function forbiddenMakers({ index }: ResolvedGraph, node: ResolvedNode): Evidence[] {
  const kinds = (isConfig(node.target) ? makerKinds(node.target) : [])
    .filter((kind) => readability(index.coverage, kind) === 'forbidden')
    .map(({ kind }) => `${kind}s`);
  return kinds.length
    ? [
        evidence(
          'analysis',
          node,
          say`Holdup is not allowed to read ${kinds.join(' or ')}, and one of those may be meant to create it`,
        ),
      ]
    : [];
}

/** Evidence, and not part of the summary or the fix, so that a link does not come to name them. */
const namesOfMakers = (node: ResolvedNode, makers: readonly Target[]): Evidence[] =>
  makers.length
    ? [
        evidence(
          'analysis',
          node,
          say`It may come with the first apply of ${listed(makers.map((target) => fullName({ target })))}`,
        ),
      ]
    : [];

const LOOK_AT_MAKERS: FixStep = {
  text: say`First check whether it belongs to a Kustomization that has never been applied. If it does, fix that Kustomization. If not:`,
};

export function explainMissing(graph: ResolvedGraph, node: ResolvedNode, { summary, fix }: SummaryAndFix): Explanation {
  const makers = possibleMakers(graph, node).map(({ target }) => target);
  return {
    summary,
    outlook: 'needs-action',
    evidence: [
      ...waitingPodEvidence(graph, node),
      ...forbiddenMakers(graph, node),
      ...namesLikeIt(graph, node),
      ...namesOfMakers(node, makers),
      ...waitersWords(node),
    ],
    fix: [...(makers.length ? [LOOK_AT_MAKERS] : []), ...fix, ...resetSteps(node)],
  };
}

export const explainMayCome = (graph: ResolvedGraph, node: ResolvedNode, makers: readonly Target[]): Explanation => ({
  summary: say`${fullName(node)} does not exist yet, but a Kustomization that has not been applied yet may create it.`,
  outlook: 'self-heals',
  evidence: [...namesOfMakers(node, makers), ...namesLikeIt(graph, node), ...waitersWords(node)],
  fix: [
    NOTHING_TO_DO,
    { text: say`If it is still missing once every Kustomization has applied or is stuck, it will need action.` },
  ],
});

export const explainExpected = (node: ResolvedNode): Explanation => ({
  summary: say`${fullName(node)} does not exist yet, but whatever should create it is still running.`,
  outlook: 'self-heals',
  fix: [NOTHING_TO_DO],
  next: { event: 'timeout', at: soonestTimeout(node) },
});

// Causes that are not there.
import { createCommand, kubectl, reconcileCommand } from '../../flux/commands';
import { isSecret } from '../../flux/kinds';
import { scalar } from '../../flux/snippets';
import type { Draft } from '../tracers/graph-builder';
import { yetToApply } from '../states/first-applies';
import { nearMisses } from '../index/near-misses';
import { waitsOn, type Link, type Vertex } from '../graph/graph';
import type { Evidence, FixStep } from '../../report/report';
import { say, type Sentence } from '../../report/sentence';
import { reachable } from '../../base/traverse';
import { fullName, listed } from '../../report/words';
import { resetSteps, soonestTimeout, waitersWords } from './common';
import { repairReference } from './dangling';
import { evidence, NOTHING_TO_DO, paste, run, type Explanation } from './explanation';
import { roleOf } from './workload';

const SECRET_MAKERS = new Set(['ExternalSecret', 'SealedSecret', 'Certificate']);

const waiterNames = (vertex: Vertex) => listed([...new Set(waitsOn(vertex).map(({ from }) => from))].map(fullName), 2);

function createInput(draft: Draft, vertex: Vertex): FixStep[] {
  const { target } = vertex;
  const maker = isSecret(target)
    ? draft.world
        .named(target.name)
        .find((known) => SECRET_MAKERS.has(known.target.kind) && known.target.namespace === target.namespace)
    : undefined;
  if (maker)
    return [
      run(
        say`${fullName(maker)} should create it. See why it has not:`,
        kubectl('describe', maker.target),
        maker.target,
      ),
    ];
  return [
    run(
      say`Create it, best in Git, with the keys that its users expect; or mark the references to it optional:`,
      createCommand(target, '--from-literal=KEY=VALUE'),
      vertex,
    ),
  ];
}

function missingBy(
  draft: Draft,
  vertex: Vertex,
  link: Link,
): { readonly summary: Sentence; readonly fix: readonly FixStep[] } {
  const { target } = vertex;
  const name = fullName(vertex);
  const lister = draft.ownership.listedBy(vertex.id);
  if (lister) {
    const fix = [
      run(
        say`Have it applied again:`,
        reconcileCommand(lister.target, ...(lister.target.kind === 'HelmRelease' ? ['--force'] : [])),
        lister,
      ),
    ];
    return { summary: say`${name} does not exist any more, though ${fullName(lister)} applied it.`, fix };
  }
  if (target.kind === 'Namespace') {
    const canCreateIt =
      link.from.target.kind === 'HelmRelease' && link.from.known?.flux?.spec.targetNamespace === target.name;
    const yaml = `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${scalar(target.name)}`;
    return {
      summary: say`${name} does not exist, so ${waiterNames(vertex)} cannot apply into it.`,
      fix: [
        paste(say`Add it to what is applied first:`, yaml, vertex),
        ...(canCreateIt
          ? [
              paste(
                say`Or have ${fullName(link.from)} create it:`,
                'spec:\n  install:\n    createNamespace: true',
                link.from,
              ),
            ]
          : []),
      ],
    };
  }
  if (link.needs?.is === 'webhook') {
    const advice = say`Install the webhook's server again or, if it was removed on purpose, delete its webhook configuration too:`;
    return {
      summary: say`${name}${roleOf(vertex)} does not exist.`,
      fix: [run(advice, 'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations')],
    };
  }
  if (link.type === 'input' && target.group === '')
    return {
      summary: say`${name} does not exist, and is needed by ${waiterNames(vertex)}.`,
      fix: createInput(draft, vertex),
    };
  const verb = link.type === 'dependsOn' ? 'depends on' : link.type === 'healthCheck' ? 'health-checks' : 'reads from';
  const { hint, fix } = repairReference(draft, link);
  return { summary: say`${fullName(link.from)} ${verb} ${name}, which does not exist${hint}.`, fix };
}

function possibleMakers(draft: Draft, vertex: Vertex): Vertex[] {
  if (vertex.owner) return [];
  const heldUp = reachable([vertex], (each) => waitsOn(each).map(({ from }) => from));
  // Each that is passed over is held up, so this many are enough to find four.
  return yetToApply(draft)
    .slice(0, heldUp.size + 4)
    .filter((each) => !heldUp.has(each))
    .slice(0, 4);
}

function namesLikeIt(draft: Draft, vertex: Vertex): Evidence[] {
  const similar = nearMisses(draft, vertex.target);
  return similar.length
    ? [evidence('analysis', vertex, say`With a name like it: ${listed(similar.map(fullName))}`)]
    : [];
}

/** Evidence, and not part of the summary or the fix, so that a link does not come to name them. */
const namesOfMakers = (vertex: Vertex, makers: readonly Vertex[]): Evidence[] =>
  makers.length
    ? [
        evidence(
          'analysis',
          vertex,
          say`It may be among what is still to be applied for the first time by ${listed(makers.map(fullName))}`,
        ),
      ]
    : [];

const LOOK_AT_MAKERS: FixStep = {
  text: say`See first whether a Kustomization that has never been applied holds it: then that is the one to mend. If not:`,
};

export function explainMissing(draft: Draft, vertex: Vertex, link: Link): Explanation {
  const { summary, fix } = missingBy(draft, vertex, link);
  const makers = possibleMakers(draft, vertex);
  return {
    summary,
    outlook: 'needs-action',
    evidence: [...namesLikeIt(draft, vertex), ...namesOfMakers(vertex, makers), ...waitersWords(vertex)],
    fix: [...(makers.length ? [LOOK_AT_MAKERS] : []), ...fix, ...resetSteps(vertex)],
  };
}

export const explainMayCome = (draft: Draft, vertex: Vertex, makers: readonly Vertex[]): Explanation => ({
  summary: say`${fullName(vertex)} does not exist yet, but may come with a Kustomization that is on its way to its first apply.`,
  outlook: 'self-heals',
  evidence: [...namesOfMakers(vertex, makers), ...namesLikeIt(draft, vertex), ...waitersWords(vertex)],
  fix: [NOTHING_TO_DO, { text: say`If no first apply brings it, it will need action.` }],
});

export const explainExpected = (vertex: Vertex): Explanation => ({
  summary: say`${fullName(vertex)} is not there yet, but what should create it is at work.`,
  outlook: 'self-heals',
  fix: [NOTHING_TO_DO],
  next: { event: 'timeout', at: soonestTimeout(vertex) },
});

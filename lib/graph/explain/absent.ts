// Causes that are not there.
import { createCommand, kubectl, reconcileCommand } from '../../flux/commands';
import { isSecret } from '../../flux/kinds';
import { scalar } from '../../flux/snippets';
import type { Draft } from '../build/draft';
import { nearMisses } from '../build/near-misses';
import { waitsOn, type Link, type Vertex } from '../build/vertex';
import { perObject } from '../collections';
import type { Evidence, FixStep } from '../report';
import { say, type Sentence } from '../sentence';
import { reachable } from '../traverse';
import { fullName, listed } from '../words';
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

/** A cluster does not tell what a Kustomization holds until it has applied it once. */
const yetToApply = perObject(({ fluxVertices }: Draft) =>
  fluxVertices.filter(
    ({ known: { flux }, progress, state }) =>
      flux.kind === 'Kustomization' && progress && !flux.inventory && !flux.kubeConfig && state !== 'ready',
  ),
);

function possibleMakers(draft: Draft, vertex: Vertex): Evidence[] {
  const heldUp = reachable([vertex], (each) => waitsOn(each).map(({ from }) => from));
  // Each that is passed over is held up, so this many are enough to find four.
  const others = yetToApply(draft)
    .slice(0, heldUp.size + 4)
    .filter((each) => !heldUp.has(each))
    .slice(0, 4);
  return others.length && !vertex.owner
    ? [
        evidence(
          'analysis',
          vertex,
          say`It may be among what is still to be applied for the first time by ${listed(others.map(fullName))}`,
        ),
      ]
    : [];
}

export function explainMissing(draft: Draft, vertex: Vertex, link: Link): Explanation {
  const { summary, fix } = missingBy(draft, vertex, link);
  const similar = nearMisses(draft, vertex.target);
  return {
    summary,
    outlook: 'needs-action',
    evidence: [
      ...(similar.length
        ? [evidence('analysis', vertex, say`With a name like it: ${listed(similar.map(fullName))}`)]
        : []),
      ...possibleMakers(draft, vertex),
      ...waitersWords(vertex),
    ],
    fix: [...fix, ...resetSteps(vertex)],
  };
}

export const explainExpected = (vertex: Vertex): Explanation => ({
  summary: say`${fullName(vertex)} is not there yet, but what should create it is at work.`,
  outlook: 'self-heals',
  fix: [NOTHING_TO_DO],
  next: { event: 'timeout', at: soonestTimeout(vertex) },
});

import { quote, say, type Sentence } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { resetCommand } from '../../flux/commands';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { quoted } from '../../flux/messages/tidy';
import { text } from '../../kube/fields';
import { describeValues } from '../../kube/health/expressions';
import type { Evidence, FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { readingsOf } from '../graph/edge-facts';
import { blockingEdgesTo, isFluxNode, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { evidence, run } from './explanation';

// Evidence and fix steps that several kinds of cause share.

const MOST_WAITERS = 3;

const firstWaiters = (node: ResolvedNode): ResolvedEdge[] => blockingEdgesTo(node).slice(0, MOST_WAITERS);

/** What the controllers of those that it holds up say. */
export function waitersWords(node: ResolvedNode): Evidence[] {
  return firstWaiters(node).flatMap(({ from }) => {
    const message =
      from.progress?.failure?.message ?? (from.progress?.phase === 'waiting' ? from.flux?.ready?.message : undefined);
    return message ? [evidence('status', from, say`${fullName(from)} says: ${quoted(from, message)}`)] : [];
  });
}

export function expressionEvidence(node: ResolvedNode): Evidence[] {
  return firstWaiters(node).flatMap((edge) =>
    readingsOf(edge).map((reading) => {
      const { from } = edge;
      const { field, expression, evaluation } = reading;
      const result =
        'result' in evaluation
          ? say`is ${String(evaluation.result)}`
          : evaluation.certain
            ? say`fails (${quote(node.id, evaluation.error)})`
            : say`cannot be evaluated here (${quote(from.id, evaluation.error)}), so Holdup shows the result that Flux reports`;
      const values = reading.values.length ? say`: ${quote(node.id, describeValues(reading))}` : '';
      return evidence(
        'expression',
        from,
        say`${field} of ${fullName(from)}, ${quote(from.id, expression)}, ${result}${values}`,
      );
    }),
  );
}

const MOST_EVENTS = 2;

export function warningsOf({ index }: ResolvedGraph, node: ResolvedNode, subject: string = node.id): Evidence[] {
  const warnings = index.eventsOf(subject).filter(({ type }) => type === 'Warning');
  const distinct = [...new Map(warnings.toReversed().map((event) => [event.reason, event])).values()].reverse();
  return distinct
    .slice(0, MOST_EVENTS)
    .map(({ reason, message }) => evidence('event', node, say`Event ${quoted(node, `${reason}: ${message}`)}`));
}

/** A release that has given up stays failed when its cause goes away. */
export function resetSteps(node: ResolvedNode): FixStep[] {
  // It may wait through a workload and a Secret.
  const between = reachable([node], (each) => blockingEdgesTo(each).flatMap(({ from }) => (from.flux ? [] : from)));
  const stopped = [...between]
    .flatMap(blockingEdgesTo)
    .map(({ from }) => from)
    .filter(isFluxNode)
    .filter(({ flux, progress }) => flux.rules.commands.resets && progress?.failure?.final);
  return [...new Set(stopped)].slice(0, MOST_WAITERS).map((from) => {
    const words = say`${fullName(from)} has stopped retrying. Unless the fix changes its chart or values, restart it afterwards:`;
    return run(words, resetCommand(from.flux), from);
  });
}

/** Where an object is declared, to follow "Correct it". */
export function whereDeclared({ id, owner }: ResolvedNode): Sentence {
  if (!owner || owner.id === id) return [];
  if (isHelmRelease(owner.target)) return say` in the values or chart of ${fullName(owner)}`;
  const path = text(owner.flux.spec.path);
  return path
    ? say` under ${quote(owner.id, path, 'its folder in Git')} (applied by ${fullName(owner)})`
    : say` in ${fullName(owner)}`;
}

export const soonestTimeout = (node: ResolvedNode) =>
  blockingEdgesTo(node)
    .flatMap(({ hold }) => hold?.timeoutAt ?? [])
    .sort((a, b) => a - b)[0];

/** Why others need it, where no spec says so: ", which serves webhook x,". */
export function roleOf(node: ResolvedNode): Sentence {
  for (const { from, facts } of blockingEdgesTo(node)) {
    const role = facts.is === 'traced' && facts.tracer.role?.(quote(from.id, facts.name));
    if (role) return say`, ${role},`;
  }
  return [];
}

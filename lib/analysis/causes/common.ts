// Evidence and fix steps that several kinds of cause share.
import { resetCommand } from '../../flux/commands';
import { text } from '../../kube/fields';
import { describeValues } from '../../kube/health/expressions';
import type { Draft } from '../tracers/graph-builder';
import { isFluxVertex, waitsOn, type Link, type Vertex } from '../graph/graph';
import type { Evidence, FixStep } from '../../report/report';
import { quote, say, type Sentence } from '../../report/sentence';
import { fullName } from '../../report/words';
import { evidence, quoted, run } from './explanation';

const MOST_WAITERS = 3;

const firstWaiters = (vertex: Vertex): Link[] => waitsOn(vertex).slice(0, MOST_WAITERS);

/** What the controllers of those that it holds up say. */
export function waitersWords(vertex: Vertex): Evidence[] {
  return firstWaiters(vertex).flatMap(({ from }) => {
    const message =
      from.progress?.failure?.message ??
      (from.progress?.phase === 'waiting' ? from.known?.flux?.ready?.message : undefined);
    return message ? [evidence('status', from, say`${fullName(from)} says: ${quoted(from, message)}`)] : [];
  });
}

export function expressionEvidence(vertex: Vertex): Evidence[] {
  return firstWaiters(vertex).flatMap(({ from, readings = [] }) =>
    readings.map((reading) => {
      const { field, expression, evaluation } = reading;
      const result =
        'result' in evaluation
          ? say`is ${String(evaluation.result)}`
          : evaluation.certain
            ? say`fails (${quote(vertex.id, evaluation.error)})`
            : say`cannot be evaluated here (${quote(from.id, evaluation.error)}), so Flux's word stands`;
      const values = reading.values.length ? say`: ${quote(vertex.id, describeValues(reading))}` : '';
      return evidence(
        'expression',
        from,
        say`${field} of ${fullName(from)}, ${quote(from.id, expression)}, ${result}${values}`,
      );
    }),
  );
}

const MOST_EVENTS = 2;

export function warningsOf({ world }: Draft, vertex: Vertex, subject: string = vertex.id): Evidence[] {
  const warnings = world.eventsOf(subject).filter(({ type }) => type === 'Warning');
  const distinct = [...new Map(warnings.toReversed().map((event) => [event.reason, event])).values()].reverse();
  return distinct
    .slice(0, MOST_EVENTS)
    .map(({ reason, message }) => evidence('event', vertex, say`Event ${quoted(vertex, `${reason}: ${message}`)}`));
}

/** A release that has given up stays failed when its cause goes away. */
export function resetSteps(vertex: Vertex): FixStep[] {
  const stopped = waitsOn(vertex)
    .map(({ from }) => from)
    .filter(isFluxVertex)
    .filter(({ target, progress }) => target.kind === 'HelmRelease' && progress?.failure?.final);
  return [...new Set(stopped)].slice(0, MOST_WAITERS).map((from) => {
    const words = say`${fullName(from)} has stopped retrying. Unless the fix changes its chart or values, start it again afterwards:`;
    return run(words, resetCommand(from.known.flux), from);
  });
}

/** Where an object is declared, to follow "Correct it". */
export function whereDeclared({ id, owner }: Vertex): Sentence {
  if (!owner || owner.id === id) return [];
  if (owner.target.kind === 'HelmRelease') return say` in the values or chart of ${fullName(owner)}`;
  const path = text(owner.known.flux.spec.path);
  return path ? say` under ${quote(owner.id, path)} (applied by ${fullName(owner)})` : say` in ${fullName(owner)}`;
}

export const soonestTimeout = (vertex: Vertex) =>
  waitsOn(vertex)
    .flatMap(({ timeoutAt }) => timeoutAt ?? [])
    .sort((a, b) => a - b)[0];

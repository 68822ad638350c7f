import type { Cause, Report } from '@/lib/report/report';
import type { Story, Truth } from './story';

/** In milliseconds since the epoch. A story with no fault has only `start` and `end`. */
export interface Marks {
  start: number;
  injected?: number;
  /** From here on, the cluster shows the fault. */
  shown?: number;
  repairing?: number;
  /** The cluster is healthy, and the recording runs on for a moment. */
  end: number;
}

/** What Holdup said, each time that it may have changed its mind and at least once a second. */
export interface Answer {
  readonly at: number;
  readonly report: Report;
}

/** How many answers Holdup may take to name a fault that the cluster shows. */
export const ANSWERS_TO_CATCH_UP = 8;
/** One short sentence, not a controller's error pasted whole. */
const LONGEST_SUMMARY = 250;

const needsPerson = ({ outlook }: Cause) => outlook !== 'self-heals';
const quote = ({ nodes, outlook, summary }: Cause) => `${nodes.join(', ')} (${outlook}): ${summary}`;
const idsOf = ({ cause = [] }: Truth) => [cause].flat();
const isAmong = (ids: readonly string[]) => (cause: Cause) => cause.nodes.some((id) => ids.includes(id));

const falseAlarms = ({ causes, nodes, findings }: Report) => [
  ...causes.filter(needsPerson).map((cause) => `false alarm: ${quote(cause)}`),
  ...nodes
    .filter(({ state }) => state === 'failed' || state === 'missing')
    .map(({ id, state, message }) => `false alarm: ${id} is ${state}: ${message}`),
  ...findings.filter(({ severity }) => severity === 'error').map(({ message }) => `false alarm: ${message}`),
];

const wrongCauses = ({ causes }: Report, allowed: readonly string[]) =>
  causes.filter((cause) => needsPerson(cause) && !isAmong(allowed)(cause)).map((one) => `wrong cause: ${quote(one)}`);

const wrongStates = ({ nodes }: Report, { states = {} }: Truth) =>
  Object.entries(states).flatMap(([id, state]) => {
    const shown = nodes.find((node) => node.id === id)?.state ?? 'not shown';
    return shown === state ? [] : [`${id} is ${shown}, not ${state}`];
  });

function untruths(report: Report, truth: Truth): string[] {
  const { holdsUp = [], says = [], neverSays = [], passing = [] } = truth;
  if (!truth.cause) return [...wrongCauses(report, passing), ...wrongStates(report, truth)];
  const wrong = wrongCauses(report, idsOf(truth));
  const cause = report.causes.find((one) => needsPerson(one) && isAmong(idsOf(truth))(one));
  if (!cause) return wrong.length ? wrong : [`false calm: ${report.causes.map(quote).join('; ') || 'no cause'}`];
  const words = [cause.summary, ...cause.evidence, cause.fix].join('\n');
  return [
    ...wrong,
    ...wrongStates(report, truth),
    ...(cause.summary.length > LONGEST_SUMMARY ? [`too long: ${quote(cause)}`] : []),
    ...holdsUp.filter((id) => !cause.blocks.includes(id)).map((id) => `${id} is not held up by ${quote(cause)}`),
    ...says.filter((pattern) => !pattern.test(words)).map((pattern) => `does not say ${pattern}: ${words}`),
    ...neverSays.filter((pattern) => pattern.test(words)).map((pattern) => `says ${pattern}: ${words}`),
  ];
}

function changesOfIdentity(answers: readonly Answer[], truth: Truth): string[] {
  const causes = answers.flatMap(({ report }) => report.causes.filter(needsPerson).filter(isAmong(idsOf(truth))));
  const identities = new Set(causes.map(({ nodes }) => nodes.join(', ')));
  return identities.size > 1 ? [`one fault has several identities: ${[...identities].join('; ')}`] : [];
}

const leftovers = ({ causes, nodes }: Report) => [
  ...causes.map((cause) => `still a cause: ${quote(cause)}`),
  ...nodes
    .filter(({ state }) => state !== 'ready' && state !== 'unknown')
    .map(({ id, state }) => `${id} is still ${state}`),
];

/** Where Holdup's answers differ from the story's truth, each difference once. Empty when it was right throughout. */
export function missesOf({ fault }: Story, marks: Marks, answers: readonly Answer[]): string[] {
  const misses: string[] = [];
  const between = (from: number, to = Infinity) => answers.filter(({ at }) => at >= from && at < to);
  function hold(phase: string, during: readonly Answer[], differences: (report: Report) => string[]) {
    if (during.length === 0) misses.push(`${phase}: no answer`);
    const seen = new Map<string, number[]>();
    for (const { at, report } of during) {
      for (const difference of differences(report)) seen.set(difference, [...(seen.get(difference) ?? []), at]);
    }
    for (const [difference, times] of seen) {
      const [first, last] = [Math.min(...times), Math.max(...times)].map((at) => (at - marks.start) / 1000);
      misses.push(`${phase}, ${times.length} of ${during.length} answers, ${first} s to ${last} s: ${difference}`);
    }
  }

  hold('before any fault', between(marks.start, marks.injected), falseAlarms);
  if (fault) {
    const { truth } = fault;
    const { injected = NaN, shown = NaN, repairing = NaN } = marks;
    const allowed = [...idsOf(truth), ...(truth.passing ?? [])];
    const standing = between(shown, repairing);
    const firstRight = standing.findIndex(({ report }) => untruths(report, truth).length === 0);
    const due = firstRight < 0 ? ANSWERS_TO_CATCH_UP : Math.min(firstRight, ANSWERS_TO_CATCH_UP);
    const early = [...between(injected, shown), ...standing.slice(0, due)];
    if (early.length) hold('as the fault comes on', early, (report) => wrongCauses(report, allowed));
    hold('while the fault stands', standing.slice(due), (report) => untruths(report, truth));
    misses.push(...changesOfIdentity(standing.slice(due), truth));
    hold('during the repair', between(repairing), (report) => wrongCauses(report, allowed));
  }
  hold('at the end', between(marks.end).slice(-1), leftovers);
  return misses;
}

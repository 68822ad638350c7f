import { type Mention, plain, type Sentence } from '../../base/sentence';
import { parseId } from '../../flux/parse-id';
import { suffixOfId } from '../../kube/spoke-id';
import type { Evidence, FixStep } from '../report';
import { narrowList } from './reuse';
import type { Visibility } from './visibility';

const mayShow = (part: string | Mention, visibility: Visibility) =>
  typeof part === 'string' || (part.quote ? visibility.mayRead(part.id) : visibility.mayName(part.id));

export const isClear = (sentence: Sentence, visibility: Visibility): boolean =>
  sentence.every((part) => mayShow(part, visibility));

/** A clause after a semicolon is an aside, which would say no more than that something hidden exists. */
function withoutAside(sentence: Sentence, visibility: Visibility): Sentence {
  const hidden = sentence.findIndex((part) => !mayShow(part, visibility));
  const start = sentence.findLastIndex(
    (part, index) => index < hidden && typeof part === 'string' && part.includes('; '),
  );
  const words = sentence[start];
  return typeof words === 'string'
    ? [...sentence.slice(0, start), `${words.slice(0, words.lastIndexOf('; '))}.`]
    : sentence;
}

export const redact = (sentence: Sentence, visibility: Visibility): Sentence =>
  narrowList(withoutAside(sentence, visibility), (part) =>
    typeof part === 'string' || mayShow(part, visibility)
      ? part
      : part.quote
        ? (part.otherwise ?? '(not shown in this view)')
        : 'another object',
  );

const KIND_OF_SOURCE: Partial<Record<Evidence['source'], string>> = { pod: 'Pod', event: 'Event' };

export function mayQuote({ source, about, text }: Evidence, visibility: Visibility): boolean {
  const kind = KIND_OF_SOURCE[source];
  return (
    visibility.mayRead(about) &&
    (!kind || visibility.mayList(kind + suffixOfId(about), parseId(about).namespace)) &&
    isClear(text, visibility)
  );
}

/** Such as "To follow it:", which is nothing without its command. */
const MERE_LEAD_IN = /(^|(?<=\. ))(To|Then,|Or|For example|If not|Otherwise)\b[^.]*:\s*$|(^|(?<=\. ))Then, [^.]*:\s*$/;

/** The words of a step, without the command or YAML that they introduced. Undefined where none are left. */
export function wordsOf({ text }: FixStep): FixStep | undefined {
  const last = text.at(-1);
  if (typeof last !== 'string') return { text };
  const words = last
    .replace(MERE_LEAD_IN, '')
    .replace(/(,? then run)?:\s*$/, '.')
    .trimEnd();
  return words || text.length > 1 ? { text: text.with(-1, words) } : undefined;
}

const leadsOn = ({ text, command, yaml }: FixStep) => !command && !yaml && plain(text).endsWith(':');

export const ASK_OWNER: FixStep = {
  text: ['The fix involves objects outside this view: ask whoever runs that part of the cluster.'],
};

/** A step that acts on something readable stays, less what is hidden. One that acts on something hidden goes. */
function redactStep(step: FixStep, visibility: Visibility): FixStep | undefined {
  const { text, names = [] } = step;
  const namesHidden = text.some((part) => typeof part !== 'string' && !visibility.mayName(part.id));
  if (namesHidden && !names.some(visibility.mayRead)) return undefined;
  const redacted = isClear(text, visibility) ? step : { ...step, text: redact(text, visibility) };
  return names.every(visibility.mayRead) ? redacted : wordsOf(redacted);
}

export function redactSteps(steps: readonly FixStep[], visibility: Visibility): readonly FixStep[] {
  const kept = narrowList(steps, (step) => redactStep(step, visibility));
  const last = kept.at(-1);
  if (kept === steps || (last && !leadsOn(last))) return kept;
  return [...kept, ASK_OWNER];
}

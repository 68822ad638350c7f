import { type Mention, quote } from '../../base/sentence';
import type { NodeId } from '../../kube/ref';

/** Helm's log can quote rendered manifests, and so values. */
export const withoutHelmLog = (message: string): string => message.split('\n\nLast Helm logs:', 1)[0] ?? '';

const LONGEST_QUOTE = 400;

/** One line, without the scratch paths and timings that differ from one attempt to the next. */
export function tidy(message: string): string {
  const line = message
    .slice(0, 4096)
    .split('\n')
    .filter((part) => !/^\S+ (created|configured|deleted|unchanged)$/.test(part))
    .join(' ')
    .replace(/\/tmp\/[\w.-]+-\d+(\/source)?\/?/g, './')
    .replace(/ failed after [\d.a-zµ]+:/, ' failed:')
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, 140)} … ${line.slice(143 - LONGEST_QUOTE)}` : line;
}

const withoutStop = (words: string): string => words.replace(/[.\s]{1,8}$/, '');

/** Words from an object's status or spec, fit to stand inside a sentence. */
export const quoted = ({ id }: { readonly id: NodeId }, words: string): Mention => quote(id, withoutStop(tidy(words)));

/** Go wraps errors outermost first, so the end says what happened. */
export const innermostError = (message: string): string => message.split(': ').at(-1) ?? '';

export const LONGEST_IN_SUMMARY = 150;

/** As much of the beginning of a message as fits in a summary. */
export function clipped(message: string): string {
  const line = withoutStop(tidy(message));
  return line.length > LONGEST_IN_SUMMARY ? `${line.slice(0, LONGEST_IN_SUMMARY)}…` : line;
}

/** As much of an error's end as fits in a summary. The evidence has the whole. */
export function briefly(subject: { readonly id: NodeId }, message: string): Mention {
  const steps = withoutStop(tidy(message)).split(': ');
  const from = steps.findIndex((_, index) => steps.slice(index).join(': ').length <= LONGEST_IN_SUMMARY);
  return quote(subject.id, from < 0 ? clipped(steps.at(-1) ?? '') : steps.slice(from).join(': '));
}

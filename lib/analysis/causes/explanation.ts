import { tidy } from '../../flux/messages';
import type { Vertex } from '../graph/graph';
import type { Evidence, FixStep, Outlook } from '../../report/report';
import { quote, say, type Mention, type Sentence } from '../../report/sentence';
import { withoutStop } from '../../report/words';

/** A cause in words. `summary` is one sentence that someone on call can act on. */
export interface Explanation {
  readonly summary: Sentence;
  readonly outlook: Outlook;
  readonly evidence?: readonly Evidence[];
  readonly fix: readonly FixStep[];
  readonly next?: { readonly event: 'retry' | 'timeout'; readonly at: number | undefined };
}

/** Words from an object's status or spec, fit to stand inside a sentence. */
export const quoted = ({ id }: Pick<Vertex, 'id'>, words: string): Mention => quote(id, withoutStop(tidy(words)));

export const evidence = (source: Evidence['source'], { id }: Pick<Vertex, 'id'>, text: Sentence): Evidence => ({
  source,
  about: id,
  text,
});

export const run = (text: Sentence, command: string, ...names: Pick<Vertex, 'id'>[]): FixStep => ({
  text,
  command,
  names: names.map(({ id }) => id),
});
export const paste = (text: Sentence, yaml: string, ...names: Pick<Vertex, 'id'>[]): FixStep => ({
  text,
  yaml,
  names: names.map(({ id }) => id),
});

export const NOTHING_TO_DO: FixStep = { text: say`Nothing to do yet.` };

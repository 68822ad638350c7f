import { say, type Sentence } from '../../base/sentence';
import type { Diagnosis } from '../../flux/messages/diagnosis';
import { core } from '../../kube/group-kind';
import { idOf, type NodeId, type Ref } from '../../kube/ref';
import type { Evidence, FixStep, Outlook } from '../../report/report';
import type { ResolvedNode } from '../graph/graph';

/** A cause in words. `summary` is one sentence that someone on call can act on. */
export interface Explanation {
  readonly summary: Sentence;
  readonly outlook: Outlook;
  /** What would confirm `self-heals` was not read. */
  readonly unconfirmed?: boolean;
  readonly evidence?: readonly Evidence[];
  readonly fix: readonly FixStep[];
  readonly next?: { readonly event: 'retry' | 'timeout'; readonly at: number | undefined };
  /** The moments at which time alone changes these words. */
  readonly changesAt?: readonly (number | undefined)[];
}

export const evidence = (source: Evidence['source'], { id }: Pick<ResolvedNode, 'id'>, text: Sentence): Evidence => ({
  source,
  about: id,
  text,
});

export const run = (text: Sentence, command: string, ...names: Pick<ResolvedNode, 'id'>[]): FixStep => ({
  text,
  command,
  names: names.map(({ id }) => id),
});
/** Its command acts where the failed object applies, which may be another cluster, so it must not name that object. */
export const adviceOf = ({ advice, command }: Diagnosis): FixStep =>
  command ? run(advice, command) : { text: advice };
export const paste = (text: Sentence, yaml: string, ...names: Pick<ResolvedNode, 'id'>[]): FixStep => ({
  text,
  yaml,
  names: names.map(({ id }) => id),
});

export const NOTHING_TO_DO: FixStep = { text: say`Nothing to do yet.` };

/** What to quote an Event's words under, so that they reach only those who may read Events there. */
export const eventAbout = ({ namespace, name }: Ref): { readonly id: NodeId } => ({
  id: idOf({ ...core('Event'), namespace, name }),
});

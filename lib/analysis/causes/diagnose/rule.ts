import type { Failure } from '../../../flux/failure';
import type { Draft } from '../../tracers/graph-builder';
import type { FluxVertex } from '../../graph/graph';
import type { Sentence } from '../../../report/sentence';
import { quoted } from '../explanation';

/** What went wrong, to follow the object's name, and what to do about it. */
export interface Diagnosis {
  readonly fault: Sentence;
  readonly advice: Sentence;
}

export type Rule = (vertex: FluxVertex, failure: Failure, draft: Draft) => Diagnosis | false | undefined;

/** Go wraps errors outermost first, so the end says what happened. */
export const gist = (vertex: FluxVertex, message: string) =>
  quoted(
    vertex,
    message.replace(
      /^(failed to checkout and determine revision: |kustomize build failed: |Helm \w+ failed for release \S+ with chart \S+ |Helm \w+ failed: |reconciliation failed: |invalid chart reference: )/,
      '',
    ),
  );

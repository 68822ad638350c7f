import { type Mention, say, type Sentence } from '../../base/sentence';
import type { GroupKind } from '../../kube/group-kind';
import type { Failure } from '../failure';
import type { FluxObject } from '../flux-object';
import { briefly } from './tidy';

/** What went wrong, to follow the object's name, and what to do about it. */
export interface Diagnosis {
  readonly fault: Sentence;
  readonly advice: Sentence;
  /** What carries the advice out. */
  readonly command?: string;
  /** False where no command makes it try again. */
  readonly retry?: false;
}

/** Recognises one error of a controller, and puts it into words. */
export type ErrorRule = (
  flux: FluxObject,
  failure: Failure,
  isNamespaced: (kind: GroupKind) => boolean,
) => Diagnosis | false | undefined;

/** The error without the steps in front of it that name nothing. */
export const gist = (flux: FluxObject, message: string): Mention =>
  briefly(
    flux,
    message.replace(
      /^(failed to checkout and determine revision: |kustomize build failed: |Helm \w+ failed for release \S+ with chart \S+ |Helm \w+ failed: |reconciliation failed: |invalid chart reference: )/,
      '',
    ),
  );

/** The first of its kind's rules that knows the error words it. */
export function diagnose(flux: FluxObject, failure: Failure, isNamespaced: (kind: GroupKind) => boolean): Diagnosis {
  const { errors, failureVerb } = flux.rules.messages;
  for (const rule of errors) {
    const diagnosis = rule(flux, failure, isNamespaced);
    if (diagnosis) return diagnosis;
  }
  return {
    fault: say`${failureVerb}: ${gist(flux, failure.message || failure.reason)}`,
    advice: say`Fix that error, and commit.`,
  };
}

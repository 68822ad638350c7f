import { type Mention, say, type Sentence } from '../base/sentence';
import { fluxKindOf } from '../flux/kinds';
import { parseId } from '../flux/parse-id';

/** Goes with all advice that moves objects: an applier deletes what leaves it, even if another is to take it over. */
export function pruneWarning(applier: Mention): Sentence {
  const optOut = fluxKindOf(parseId(applier.id))?.applies?.pruneOptOut ?? 'turn off its pruning';
  return say`Before you take objects out of ${applier}, ${optOut} and let Flux apply that. Otherwise Flux may delete them.`;
}

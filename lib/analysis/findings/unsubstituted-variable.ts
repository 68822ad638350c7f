import { at, fields } from '../../kube/fields';
import { quote, say } from '../../report/sentence';
import { fullName } from '../../report/words';
import type { Rule } from './rule';

/** A cluster shows it only where substitution is strict. A checkout shows it always. */
export const unsubstitutedVariable: Rule = (draft) =>
  draft.fluxVertices
    .filter(({ progress }) => progress?.failure)
    .flatMap((vertex) => {
      const message = vertex.progress?.failure?.message;
      const name = message && /variable not set \(strict mode\): \\?"(\w+)/.exec(message)?.[1];
      const parent = vertex.owner;
      if (!name || !parent || !Object.hasOwn(fields(at(parent.known.flux.spec, 'postBuild', 'substitute')), name))
        return [];
      return {
        code: 'unsubstituted-variable',
        severity: 'warning',
        parties: [vertex, parent],
        message: say`${fullName(vertex)} uses ${quote(vertex.id, name)}, which only ${fullName(parent)} defines. Variables are not inherited.`,
        fix: [{ text: say`Define it in the postBuild of ${fullName(vertex)} too.` }],
      };
    });

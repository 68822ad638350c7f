import { UserError } from '../common/user-error';
import { FLUX_KINDS } from '../flux/kinds';

/** One reference from the words of kubectl (`ks apps`) or of flux (`source git podinfo`). */
export function typedRef(words: readonly string[]): string {
  const name = words.at(-1) ?? '';
  if (words.length < 2) return name;
  const noun = words.slice(0, -1).join(' ');
  const kind = FLUX_KINDS.find(({ commands }) => commands.noun === noun.replace(/^sources /, 'source '))?.kind ?? noun;
  if (/[ /]/.test(kind))
    throw new UserError('Name one object.', 'For example: ks/apps, ks apps, or source git flux-system.');
  return `${kind}/${name}`;
}

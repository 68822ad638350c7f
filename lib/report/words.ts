import { type Mention, say, type Sentence } from '../base/sentence';
import { parseId } from '../flux/parse-id';
import { type NodeId, pathOf, type Target } from '../kube/ref';

interface Nameable {
  readonly target: Target;
}

/** `Deployment certs/cert-manager` */
export const fullName = ({ target }: Nameable): Mention => ({
  id: target.id,
  text: `${target.kind} ${pathOf(target)}`,
});

/** `cert-manager` */
export const shortName = ({ target }: Nameable): Mention => ({ id: target.id, text: target.name });

export const joined = (parts: readonly (Mention | Sentence)[], between: string): Sentence =>
  parts.reduce<Sentence>((words, part, index) => (index ? say`${words}${between}${part}` : say`${part}`), []);

/** `a, b and c`. Past `most` it says "others", since a count would tell a scoped viewer what they may not know. */
export function listed(names: readonly Mention[], most = 3): Sentence {
  const last = names.at(-1);
  if (names.length > most) return say`${joined(names.slice(0, most), ', ')} and others`;
  return last && names.length > 1 ? say`${joined(names.slice(0, -1), ', ')} and ${last}` : joined(names, '');
}

/** `fullName`, where only the id is at hand. */
export const mention = (id: NodeId): Mention => fullName({ target: { ...parseId(id), id } });

/** The message of a health target whose checker has yet to apply anything. */
export const NOT_APPLIED_YET = 'Not applied yet';

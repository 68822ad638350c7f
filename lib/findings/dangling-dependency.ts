import { isFluxKind } from '../flux/kinds';
import type { Draft } from '../graph/build/draft';
import type { Link } from '../graph/build/vertex';
import { repairReference } from '../graph/explain/dangling';
import { say } from '../graph/sentence';
import { fullName } from '../graph/words';
import type { Fault, Rule } from './rule';

function faultOf(draft: Draft, link: Link): Fault[] {
  const { from, to } = link;
  const perhaps = to.state === 'unknown' ? draft.find(draft.repository?.perhaps?.[to.id] ?? '') : undefined;
  // A ResourceSet's dependsOn is the usual way to wait for something that will be made later.
  if (!perhaps && (to.state !== 'missing' || (from.target.kind === 'ResourceSet' && !isFluxKind(to.target)))) return [];
  const { hint, fix, meant } = repairReference(draft, link);
  const absent = perhaps
    ? say`is not in what could be read, though ${fullName(perhaps)} may declare it`
    : say`does not exist`;
  const alsoMeant = meant && draft.find(meant.target.id);
  return [
    {
      code: 'dangling-dependency',
      severity: perhaps ? 'info' : 'error',
      parties: [from, to, ...(alsoMeant ? [alsoMeant] : [])],
      message: say`${fullName(from)} depends on ${fullName(to)}, which ${absent}${hint}.`,
      fix,
    },
  ];
}

export const danglingDependency: Rule = (draft) =>
  draft.vertices
    .filter(({ known }) => !known)
    .flatMap(({ incoming }) =>
      incoming.filter(({ type }) => type === 'dependsOn').flatMap((link) => faultOf(draft, link)),
    );

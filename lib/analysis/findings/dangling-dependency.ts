import { isFluxKind } from '../../flux/kinds';
import type { Draft } from '../tracers/graph-builder';
import type { Link } from '../graph/graph';
import { repairReference } from '../causes/dangling';
import { say } from '../../report/sentence';
import { fullName } from '../../report/words';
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

import { helmActionOf } from '../../flux/flux-object';
import { CRD, isKind, isSecret } from '../../flux/kinds';
import { GRACE } from '../index/grace-periods';
import { perObject } from '../../base/collections';
import { say } from '../../report/sentence';
import { fullName, NOT_APPLIED_YET } from '../../report/words';
import type { Draft } from '../tracers/graph-builder';
import { DECLARED } from '../edges/draw-edges';
import { nearMisses } from '../index/near-misses';
import { earliestWait } from '../causes/since';
import type { Link, Verdict, Vertex } from '../graph/graph';

const unknown = (is: 'remote' | 'unseen' | 'forbidden', message: Verdict['message']): Verdict => ({
  state: 'unknown',
  message,
  why: { is },
});
const MISSING: Verdict = { state: 'missing', message: 'Does not exist', why: { is: 'missing' } };
const EXPECTED: Verdict = { state: 'progressing', message: 'About to be created', why: { is: 'expected' } };

const isInstallingRelease = perObject(({ fluxVertices }: Draft) =>
  fluxVertices.some(
    ({ known: { flux }, progress }) =>
      flux.kind === 'HelmRelease' &&
      progress?.phase === 'running' &&
      !flux.suspended &&
      helmActionOf(flux.status) === 'install',
  ),
);

/** Whether an applier is in the middle of the run that would bring it. Inventories are written only afterwards. */
function isBeingApplied(draft: Draft, vertex: Vertex): boolean {
  const isApplying = (applier: Vertex | undefined) =>
    applier?.progress?.phase === 'running' && !applier.progress.checkingHealth;
  const lister = draft.ownership.listedBy(vertex.id);
  if (lister) return isApplying(lister);
  if (isKind(vertex.target, CRD) && isInstallingRelease(draft)) return true;
  // Whoever has only just created its users, as `flux bootstrap` does, may have it next in line.
  const isBrandNew = ({ progress, known }: Vertex) =>
    progress?.phase === 'untouched' && !draft.hasPassed((known?.flux?.created ?? 0) + GRACE.sameApply);
  if (vertex.incoming.every(({ from }) => isBrandNew(from))) return true;
  // What was waited for before a run began is an old fault, which must not pass for a moment with every commit.
  const firstWait = earliestWait(vertex.incoming.filter(({ from }) => from.progress?.phase !== 'outdated')) ?? Infinity;
  return vertex.incoming.some(
    ({ from: { owner }, type }) =>
      type !== 'healthCheck' && isApplying(owner) && (owner?.known.flux.ready?.since ?? 0) <= firstWait,
  );
}

function inRepository(draft: Draft, vertex: Vertex): Verdict {
  if (vertex.owner || vertex.incoming.some((link) => link.expected)) return DECLARED;
  const perhaps = draft.find(draft.repository?.perhaps?.[vertex.id] ?? '');
  if (perhaps) return unknown('unseen', say`Not in what could be read; ${fullName(perhaps)} may declare it`);
  const isDependency = vertex.incoming.some(({ type }) => type === 'dependsOn');
  return isDependency && draft.world.sight(vertex.target) === 'absent'
    ? { ...MISSING, message: 'Not declared anywhere' }
    : unknown('unseen', 'Not in the repository');
}

function isExpected(draft: Draft, { target, incoming }: Vertex): boolean {
  if (!incoming.some((link) => link.expected)) return false;
  return (
    !incoming.some((link) => link.type === 'healthCheck' && link.holds) ||
    !nearMisses(draft, target).some(({ is }) => is === 'swapped')
  );
}

/** A health check that has not begun, by a Kustomization that has never applied anything. */
const isCheckToCome = ({ type, holds, from }: Link) =>
  type === 'healthCheck' && !holds && from.progress?.phase !== 'ready' && !from.known?.flux?.inventory;

/** The verdict on something that is referenced and was not read. */
export function judgePlaceholder(draft: Draft, vertex: Vertex): Verdict {
  const { target, incoming } = vertex;
  const { origin } = draft.world.coverage;
  if (vertex.remote) return unknown('remote', 'In another cluster, which Holdup does not read');
  if (origin === 'repository') return inRepository(draft, vertex);
  const sight = draft.world.sight(target);
  if (incoming.every(({ from }) => from.verdict.state === 'declared')) {
    return incoming.some((link) => link.expected) ? DECLARED : unknown('unseen', 'Not in the dump');
  }
  const isConfig = target.group === '' && (isSecret(target) || target.kind === 'ConfigMap');
  const saidAbsent = incoming.some((link) => link.notFound);
  if (sight === 'forbidden' && !(isConfig && saidAbsent)) return unknown('forbidden', 'Holdup may not read it');
  if (isExpected(draft, vertex)) {
    const suspended = incoming.every(({ from }) => from.verdict.state === 'suspended');
    return suspended ? { ...MISSING, message: 'Not created while its release is suspended' } : EXPECTED;
  }
  // A dump holds what its maker chose, so it proves no absence against the controller's word, nor that of a ConfigMap.
  const isAbsent = sight === 'absent' && (origin !== 'dump' || (!isConfig && !incoming.some((link) => link.holds)));
  if (isAbsent && !vertex.owner && incoming.every(isCheckToCome)) return { ...EXPECTED, message: NOT_APPLIED_YET };
  if (saidAbsent || isAbsent) return isBeingApplied(draft, vertex) ? EXPECTED : MISSING;
  if (isSecret(target)) return unknown('unseen', 'Secrets are never read');
  return unknown('unseen', origin === 'dump' ? 'Not in the dump' : 'Not read');
}

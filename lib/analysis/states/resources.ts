import { latest } from '../../base/duration';
import { at, records, time } from '../../kube/fields';
import { isCustomResource } from '../../flux/kinds';
import { tidy } from '../../flux/messages';
import { inProgress, type Health } from '../../kube/health/health';
import { generationLag } from '../../kube/health/kstatus';
import { ownPhaseOf } from '../../kube/health/own-phase';
import { isBackOff, podTroubles, type PodTrouble } from '../../kube/health/pods';
import { statusOf } from '../edges/health-targets';
import { mayHaveUnseenBackend } from '../tracers/webhook';
import type { Draft } from '../tracers/graph-builder';
import { DECLARED, isDeclared } from '../edges/draw-edges';
import { earliestWait } from '../causes/since';
import { PLAIN, type Verdict, type Vertex } from '../graph/graph';
import type { Known } from '../index/indexed-object';

const capitalised = (words: string) =>
  /^(status|spec|metadata)\b/.test(words) ? words : words.charAt(0).toUpperCase() + words.slice(1);

const TROUBLES: Readonly<Partial<Record<PodTrouble['is'], (trouble: PodTrouble) => string>>> = {
  'image-pull': ({ image }) => `Cannot pull ${image}`,
  'crash-loop': ({ container }) => `Container ${container} keeps crashing`,
  config: ({ container }) => `Container ${container} cannot be created`,
  unschedulable: () => 'A Pod cannot be scheduled',
};

/** As the waiter that it holds up judges it; else as any waiter does; else by plain kstatus. */
function healthOf(draft: Draft, { incoming }: Vertex, known: Known): Health {
  const holding = incoming.find((link) => link.holds && (link.type === 'healthCheck' || link.type === 'dependsOn'));
  if (holding)
    return (
      holding.health ??
      inProgress(holding.gate === 'expression' ? 'it does not meet a readyExpr' : 'Flux has not found it healthy')
    );
  return incoming.find((link) => link.readings?.length && link.health)?.health ?? statusOf(draft, known);
}

/** kstatus passes what it cannot read. Showing that as ready would be the same false green. */
function byOwnPhase({ object }: Known, since: number | undefined): Verdict | undefined {
  const phase = ownPhaseOf(object);
  if (!phase?.value) return phase && { state: 'progressing', message: 'Has no status yet', why: PLAIN, since };
  const state = phase.reads === 'good' ? 'ready' : phase.reads === 'bad' ? 'failed' : 'progressing';
  return { state, message: capitalised(`${phase.path} is ${tidy(phase.value)}`), why: PLAIN, since };
}

/** An expression without a `failed` goes on waiting for a run that is over. */
export function hasEndedBadly({ target, object }: Known): boolean {
  const phase = isCustomResource(target) && !generationLag(object) ? ownPhaseOf(object) : undefined;
  return !!phase?.certain && phase.reads === 'bad';
}

/** A rollout moves only `lastUpdateTime`. Of an object without conditions, all that is known is when the wait for it began. */
function lastChangeOf({ incoming }: Vertex, { object }: Known): number | undefined {
  const changes = records(at(object.status, 'conditions')).map((entry) =>
    time(entry.lastUpdateTime ?? entry.lastTransitionTime),
  );
  return latest(time(object.metadata.creationTimestamp), ...(changes.length ? changes : [earliestWait(incoming)]));
}

/** The verdict on an object that is not Flux's own. */
export function judgeResource(draft: Draft, vertex: Vertex, known: Known): Verdict {
  const { object, target } = known;
  if (isDeclared(draft, object)) return DECLARED;
  const deleted = time(object.metadata.deletionTimestamp);
  if (deleted !== undefined) return { state: 'terminating', message: 'Being deleted', why: PLAIN, since: deleted };
  const health = healthOf(draft, vertex, known);
  const since = lastChangeOf(vertex, known);
  if (health.status === 'Current') {
    if (vertex.incoming.some((link) => link.holds && link.needs?.is === 'webhook')) {
      if (target.kind === 'Service' && mayHaveUnseenBackend(draft, target))
        return {
          state: 'unknown',
          message: 'Does not answer, and its workload was not read',
          why: { is: 'not-serving' },
          since,
        };
      const message = at(object.spec, 'replicas') === 0 ? 'Scaled to zero' : 'Has nothing that answers';
      return { state: 'failed', message, why: { is: 'not-serving' }, since };
    }
    const byPhase = health.vacuous && isCustomResource(target) ? byOwnPhase(known, since) : undefined;
    return (
      byPhase ?? {
        state: 'ready',
        message: health.vacuous ? 'Exists' : capitalised(tidy(health.message)),
        why: PLAIN,
        since,
      }
    );
  }
  const troubles = podTroubles(
    object,
    draft.world.podsOf(known).map((pod) => pod.object),
  );
  const [worst] = troubles;
  const hopeless =
    health.status === 'Failed' ||
    hasEndedBadly(known) ||
    troubles.some(isBackOff) ||
    vertex.incoming.some((link) => link.holds && link.gaveUp);
  return {
    state: hopeless ? 'failed' : 'progressing',
    message: (worst && TROUBLES[worst.is]?.(worst)) ?? capitalised(tidy(health.message)),
    why: { is: 'unhealthy', health, troubles },
    since,
  };
}

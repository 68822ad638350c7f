import { FLUX_KINDS } from '@/lib/flux/kinds';
import type { Connection } from '../../api/connection';
import type { Problem } from './cluster-error';
import type { Reflector } from './read/reflector';

export type ConnectionHealth = Omit<Connection, 'since'> & { readonly since?: number };

function nothingReadable(essential: readonly Reflector[], namespaces: readonly string[]): Problem {
  if (!essential.some(({ status }) => status === 'forbidden')) {
    return {
      message: 'Flux is not installed in this cluster: it serves none of the Flux kinds.',
      hint: 'Pick another cluster with --context, or install Flux. Holdup notices when its CRDs arrive.',
    };
  }
  const groups = [...new Set(FLUX_KINDS.map(({ group }) => group))].join(', ');
  const grant = `get, list and watch on all resources of ${groups}.`;
  return namespaces.length
    ? {
        message: `This account is not allowed to list any Flux kind in ${namespaces.join(', ')}.`,
        hint: `Grant it ${grant}`,
      }
    : {
        message: 'This account is not allowed to list any Flux kind across the cluster.',
        hint: `Name the namespaces that it may read with -n, or grant it ${grant}`,
      };
}

/** `hadRead` says whether the state before was `live` or `stale`. */
export function judgeConnection(
  reflectors: readonly Reflector[],
  { namespaces, hadRead, needsFlux }: { namespaces: readonly string[]; hadRead: boolean; needsFlux: boolean },
): ConnectionHealth {
  const essential = reflectors.filter(({ spec }) => spec.essential);
  const pending = essential.some(({ status }) => status === 'pending');
  const readable = !needsFlux || essential.some(({ status }) => status === 'read');
  const complete = hadRead ? readable || pending : readable && !pending;

  const outages = (complete ? reflectors : essential).flatMap(({ freshness }) => freshness.outage ?? []);
  const [oldest] = outages.sort((a, b) => a.since - b.since);
  if (complete) return oldest ? { state: 'stale', ...oldest } : { state: 'live' };
  if (oldest) return { state: 'failed', problem: oldest.problem };
  return pending ? { state: 'connecting' } : { state: 'failed', problem: nothingReadable(essential, namespaces) };
}

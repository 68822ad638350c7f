import { FLUX_KINDS } from '@/lib/flux/kinds';
import type { Connection } from '../../api/connection';
import type { Problem } from './cluster-error';
import type { Feed } from './read/feed';

export type Verdict = Omit<Connection, 'since'> & { readonly since?: number };

function nothingReadable(essential: readonly Feed[], namespaces: readonly string[]): Problem {
  if (!essential.some(({ status }) => status === 'forbidden')) {
    return {
      message: 'Flux is not installed in this cluster: it serves none of the Flux kinds.',
      hint: 'Pick another cluster with --context, or install Flux. Holdup notices when its CRDs arrive.',
    };
  }
  const groups = [...new Set(FLUX_KINDS.map(({ group }) => group))].join(', ');
  const grant = `get, list and watch on all resources of ${groups}.`;
  return namespaces.length
    ? { message: `This account may not list any Flux kind in ${namespaces.join(', ')}.`, hint: `Grant it ${grant}` }
    : {
        message: 'This account may not list any Flux kind across the cluster.',
        hint: `Name the namespaces that it may read with -n, or grant it ${grant}`,
      };
}

/** `hadRead` says whether the verdict before was `live` or `stale`. */
export function judgeConnection(feeds: readonly Feed[], namespaces: readonly string[], hadRead: boolean): Verdict {
  const essential = feeds.filter(({ spec }) => spec.essential);
  const pending = essential.some(({ status }) => status === 'pending');
  const readable = essential.some(({ status }) => status === 'read');
  const complete = hadRead ? readable || pending : readable && !pending;

  const troubles = (complete ? feeds : essential).flatMap(({ freshness }) => freshness.trouble ?? []);
  const [oldest] = troubles.sort((a, b) => a.since - b.since);
  if (complete) return oldest ? { state: 'stale', ...oldest } : { state: 'live' };
  if (oldest) return { state: 'failed', problem: oldest.problem };
  return pending ? { state: 'connecting' } : { state: 'failed', problem: nothingReadable(essential, namespaces) };
}

import { counted, formatCount } from '@/lib/base/format';
import { attentionClause } from '@/lib/render/attention-words';
import { headlineOf } from '@/lib/render/headline';
import { type FleetRow, isUnreadable, rankClusters } from './fleet-rows';

/** Names what needs attention in the worst cluster, and counts the other clusters, whose tiles name theirs. */
function attentionIn(rows: readonly FleetRow[]): string {
  const [worst, ...others] = rankClusters(rows).filter((row) => !isUnreadable(row) && row.digest?.attention.total);
  if (!worst?.digest) return '';
  const more = others.length
    ? `; ${counted(others.length, 'other cluster needs', 'other clusters need')} attention too`
    : '';
  return `in ${worst.cluster} ${attentionClause(worst.digest.attention)}${more}`;
}

export function fleetHeadline(rows: readonly FleetRow[]): { title: string; detail: string } {
  const sum = (figure: 'causes' | 'needAction' | 'held' | 'findings') =>
    rows.reduce((all, row) => all + (row.digest?.[figure] ?? 0), 0);
  const clusters = counted(rows.length, 'cluster');
  const unreadable = rows.filter(isUnreadable).length;
  const unread = unreadable > 0 ? `${formatCount(unreadable)} of ${clusters} cannot be read now.` : '';
  if (rows.every((row) => row.origin === 'repository')) {
    const findings = counted(sum('findings'), 'finding');
    return {
      title: `${clusters} in this checkout`,
      detail: `${findings} in the wiring. A checkout has no status. ${unread}`,
    };
  }
  const attention = attentionIn(rows);
  const also = attention && `Also, ${attention}. `;
  if (sum('causes') > 0) {
    const troubled = rows.filter((row) => row.digest?.causes).length;
    return {
      title: `${counted(sum('causes'), 'cause')} in ${formatCount(troubled)} of ${clusters}`,
      detail: `${counted(sum('held'), 'object')} held up. ${counted(sum('needAction'), 'cause needs', 'causes need')} a person. ${also}${unread}`,
    };
  }
  if (unreadable > 0)
    return { title: unread.slice(0, -1), detail: `No cause is known, but one may be hidden there. ${also}`.trim() };
  if (rows.every(({ digest }) => digest && headlineOf(digest).tone === 'good')) {
    return { title: `All ${clusters} are ready`, detail: 'Nothing is held up.' };
  }
  return {
    title: `No visible cause in ${clusters}${attention && `, but ${attention}`}`,
    detail: 'Not every object is known to be ready.',
  };
}

import type { ClusterSummary } from '@/lib/api/cluster-view';
import { needsFixing } from '@/lib/report/attention';
import { type Digest, tallyCauses } from '@/lib/report/digest';
import { briefOf, type CauseBrief } from '../causes/cause-brief';

/** Of one cluster's causes, the fleet page lists this many. */
const MOST_CAUSES = 25;

export interface FleetRow extends Omit<ClusterSummary, 'overview'> {
  /** Absent for a cluster that has not been read. */
  readonly digest?: Digest;
  readonly causes: readonly CauseBrief[];
}

export function fleetRow({ overview, ...summary }: ClusterSummary): FleetRow {
  if (!overview) return { ...summary, causes: [] };
  const { causes, states: counts, attention, findings, blindSpots } = overview;
  return {
    ...summary,
    digest: { ...tallyCauses(causes), counts, attention, findings, blindSpots },
    causes: causes.slice(0, MOST_CAUSES).map(briefOf),
  };
}

/** Whether nothing can be said of a cluster's present. */
export const isUnreadable = ({ digest, connection }: FleetRow): boolean => !digest || connection.state === 'stale';

const hasBroken = ({ digest }: FleetRow) => Boolean(digest?.attention.first.some(needsFixing));

/** Those that cannot be read come first, then those that need a person. */
export const rankClusters = (rows: readonly FleetRow[]): FleetRow[] =>
  rows.toSorted(
    (a, b) =>
      Number(isUnreadable(b)) - Number(isUnreadable(a)) ||
      Math.sign(b.digest?.needAction ?? 0) - Math.sign(a.digest?.needAction ?? 0) ||
      Number(hasBroken(b)) - Number(hasBroken(a)) ||
      (b.digest?.held ?? 0) - (a.digest?.held ?? 0),
  );

/** As within one cluster: those that need a person first, then by how much they hold up. */
export function rankCauses(rows: readonly FleetRow[]): { row: FleetRow; cause: CauseBrief }[] {
  const heals = (cause: CauseBrief) => Number(cause.outlook === 'self-heals');
  return rows
    .flatMap((row) => row.causes.map((cause) => ({ row, cause })))
    .sort((a, b) => heals(a.cause) - heals(b.cause) || b.cause.held - a.cause.held);
}

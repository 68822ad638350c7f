import { perObject } from '../base/collections';
import type { BlindSpot, Cause, Report } from './report';
import { countHealth, type StateCounts } from './state-counts';

/** The figures that a headline is written from. */
export interface Digest {
  readonly counts: StateCounts;
  readonly causes: number;
  /** The causes that will not clear by themselves. */
  readonly needAction: number;
  readonly held: number;
  readonly findings: number;
  readonly blindSpots: readonly BlindSpot[];
}

export const tallyCauses = perObject((causes: readonly Cause[]): Pick<Digest, 'causes' | 'needAction' | 'held'> => {
  const held = new Set<string>();
  for (const { nodes, blocks } of causes) {
    for (const id of blocks) held.add(id);
    // The members of a loop hold up one another.
    if (nodes.length > 1) for (const id of nodes) held.add(id);
  }
  const needAction = causes.filter((cause) => cause.outlook !== 'self-heals').length;
  return { causes: causes.length, needAction, held: held.size };
});

export const digestOf = (report: Report): Digest => ({
  ...tallyCauses(report.causes),
  counts: countHealth(report.nodes),
  findings: report.findings.length,
  blindSpots: report.blindSpots,
});

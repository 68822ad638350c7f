import path from 'node:path';
import type { Location } from '@/lib/flux/repository-facts';
import { groupBy } from '@/lib/base/collections';
import type { Finding } from '@/lib/report/report';
import type { Reading } from '../command';

/** A finding as CI tools take it: once, however many clusters share the file. */
export interface PlacedFinding extends Finding {
  /** The message, the fix and, where there are several, the clusters. */
  readonly text: string;
}

/** From the current folder where the checkout lies under it, since editors and CI tools resolve paths from there. */
export function shownLocation({ file, line }: Location, repo: string | undefined): Location {
  const fromHere = path.relative('.', path.join(repo ?? '.', file)).replaceAll(path.sep, '/');
  return { file: fromHere.startsWith('../') || path.isAbsolute(fromHere) ? file : fromHere, line };
}

export function placeFindings(readings: readonly Reading[], repo: string | undefined): PlacedFinding[] {
  const all = readings.flatMap(({ name, report }) => report.findings.map((finding) => ({ name, finding })));
  const groups = groupBy(all, ({ finding: { code, message, location } }) => JSON.stringify([code, message, location]));
  return [...groups.values()].flatMap((same) =>
    same.slice(0, 1).map(({ finding }) => {
      const clusters = readings.length > 1 ? [`In ${same.map(({ name }) => name).join(', ')}.`] : [];
      return {
        ...finding,
        location: finding.location && shownLocation(finding.location, repo),
        text: [finding.message, ...clusters, finding.fix].join('\n'),
      };
    }),
  );
}

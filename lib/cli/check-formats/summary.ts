import { REMOTE_CHART } from '@/lib/flux/repository-facts';
import { counted } from '@/lib/base/format';
import { extentRead, extentWords } from '@/lib/report/extent-read';
import type { Severity } from '@/lib/report/report';
import type { Reading } from '../command';

const NOUNS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

export function summaryOf({ report }: Pick<Reading, 'report'>): string {
  const { findings, nodes } = report;
  const ofKind = (kind: string) =>
    counted(
      nodes.filter((node) => node.kind === kind && (node.location || !['missing', 'unknown'].includes(node.state)))
        .length,
      kind,
    );
  const counts = Object.entries(NOUNS).flatMap(([severity, noun]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? counted(count, noun) : [];
  });
  const tally = new Intl.ListFormat('en-GB').format(counts);
  const extent = extentRead(report);
  if (!nodes.length) return 'Nothing matches, so nothing was checked.';
  if (extent && !extent.enough)
    return `${tally ? `${tally} so far. The rest could not be checked` : 'Could not tell'}. ${extentWords(extent)}`;
  const checked = `${tally || 'No findings'} in ${ofKind('Kustomization')} and ${ofKind('HelmRelease')}.`;
  return extent ? `${checked} ${extentWords(extent)}` : checked;
}

/** What a checkout could not tell, a line for each applier, and one for all the charts that are elsewhere. */
export function unresolvedIn({ report, observation }: Reading): string[] {
  const shown = new Set(report.nodes.map(({ id }) => id));
  const entries = Object.entries(observation.repository?.unresolved ?? {}).filter(([id]) => shown.has(id));
  const remote = entries.filter(([, reason]) => reason === REMOTE_CHART);
  const lines = entries
    .filter((entry) => remote.length === 1 || entry[1] !== REMOTE_CHART)
    .map(([id, reason]) => `${id}: ${reason}`);
  return remote.length > 1
    ? [...lines.sort(), `${counted(remote.length, 'HelmRelease')}: their charts are not in the checkout`]
    : lines.sort();
}

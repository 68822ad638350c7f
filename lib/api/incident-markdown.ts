import { formatDuration } from '../base/format-duration';
import { utc } from '../common/time';
import { markdownText } from '../render/markdown';
import { OUTLOOK_WORDS } from '../report/outlook-words';
import type { Incident, Incidents } from './history';

const code = (text: string) => `\`${text.replace(/[`|\p{C}]/gu, '')}\``;

function endOf({ end, endUnseen }: Incident): string {
  if (!end) return 'ongoing';
  return endUnseen ? `not seen; it still stood at ${utc(end)}` : utc(end);
}

function row(incident: Incident, now: string): string {
  const { nodes, outlook, start, end, endUnseen, mostHeld, revision, revisionAt } = incident;
  const lasted = formatDuration(Date.parse(end ?? now) - Date.parse(start));
  const lead = revisionAt ? `, ${formatDuration(Date.parse(start) - Date.parse(revisionAt))} before` : '';
  const cells = [
    nodes.map(code).join(', '),
    OUTLOOK_WORDS[outlook],
    utc(start),
    endOf(incident),
    end && !endUnseen ? lasted : `at least ${lasted}`,
    mostHeld,
    revision ? code(revision) + lead : 'not recorded',
  ];
  return `| ${cells.join(' | ')} |`;
}

/** For a post-mortem: oldest first, so that what failed first comes first. */
export function incidentMarkdown(cluster: string, { from, to, incidents, omitted, gaps }: Incidents): string {
  const inOrder = incidents.toReversed();
  const table = [
    '| Cause | Outlook | Start | End | Lasted | Most held up | Preceding revision |',
    '| --- | --- | --- | --- | --- | ---: | --- |',
    ...inOrder.map((incident) => row(incident, to)),
  ];
  const stories = inOrder.map(({ start, summary }) => `- **${utc(start)}**: ${markdownText(summary)}`);
  const blocks = [
    `# Incidents in ${markdownText(cluster)}`,
    `From ${utc(from)} to ${utc(to)}.`,
    inOrder.length > 0 ? [table.join('\n'), '## What happened', stories.join('\n')] : 'No incident was recorded.',
    omitted > 0 ? `Older incidents that are not listed: ${omitted}.` : [],
    gaps.length > 0
      ? ['## When Holdup was not watching', gaps.map((gap) => `- ${utc(gap.from)} to ${utc(gap.to)}`).join('\n')]
      : [],
  ];
  return `${blocks.flat().join('\n\n')}\n`;
}

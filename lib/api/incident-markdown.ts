import { compareText } from '../base/collections';
import { formatDuration } from '../base/format-duration';
import { utc } from '../common/time';
import { markdownText } from '../render/markdown';
import { blameWords } from '../render/rollout-words';
import { OUTLOOK_WORDS } from '../report/outlook-words';
import type { BlamedCommit } from '../report/report';
import { type Incident, type IncidentError, type Incidents, startedBy } from './history';

const code = (text: string) => `\`${text.replace(/[`|\p{C}]/gu, '')}\``;

function endOf({ end, endUnseen }: Incident): string {
  if (!end) return 'ongoing';
  return endUnseen ? `not seen; still open at ${utc(end)}` : utc(end);
}

const startOf = (incident: Incident) => `${incident.startUnseen ? 'at or before ' : ''}${utc(startedBy(incident))}`;

function blame(commit: BlamedCommit): string {
  const words = markdownText(blameWords(commit));
  return commit.compareUrl ? `[${words}](${commit.compareUrl})` : words;
}

function row(incident: Incident, now: string): string {
  const { nodes, outlook, startUnseen, end, endUnseen, mostHeld, errors, revision } = incident;
  const lasted = formatDuration(Date.parse(end ?? now) - Date.parse(startedBy(incident)));
  const commits = new Set(errors.flatMap(({ commit }) => (commit ? blame(commit) : [])));
  const cells = [
    nodes.map(code).join(', '),
    // The history does not record whether an outlook was unconfirmed.
    !end && outlook === 'self-heals' ? 'Not known yet' : OUTLOOK_WORDS[outlook],
    startOf(incident),
    endOf(incident),
    end && !endUnseen && !startUnseen ? lasted : `at least ${lasted}`,
    mostHeld,
    revision ? code(revision) : 'not recorded',
    [...commits].join('; ') || 'none found',
  ];
  return `| ${cells.join(' | ')} |`;
}

/** A line for each error, with its time. */
function eventsOf(incident: Incident): { at: string; line: string }[] {
  const { errors, summary } = incident;
  const told: readonly IncidentError[] = errors.length ? errors : [{ at: incident.start, summary }];
  return told.map(({ at, summary: words, commit, revision }, index) => {
    const brought = commit ? ` Commit: ${blame(commit)}.` : index && revision ? ` Revision: ${code(revision)}.` : '';
    return {
      at: index ? at : startedBy(incident),
      line: `- **${index ? utc(at) : startOf(incident)}**: ${markdownText(words)}${brought}`,
    };
  });
}

/** For a post-mortem: oldest first, so that what failed first comes first. */
export function incidentMarkdown(cluster: string, { from, to, incidents, omitted, gaps }: Incidents): string {
  const inOrder = incidents.toReversed();
  const table = [
    '| Cause | Outlook | Start | End | Lasted | Most held up | Revision at the time | Caused by commit |',
    '| --- | --- | --- | --- | --- | ---: | --- | --- |',
    ...inOrder.map((incident) => row(incident, to)),
  ];
  const stories = inOrder
    .flatMap(eventsOf)
    .sort((a, b) => compareText(a.at, b.at))
    .map(({ line }) => line);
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

import { clusterPath } from '../api/base-path';
import { SECOND } from '../base/duration';
import { counted, formatCount } from '../base/format';
import { formatDuration } from '../base/format-duration';
import { plain } from '../base/sentence';
import { parseId } from '../flux/parse-id';
import type { NodeId } from '../kube/ref';
import { blameWords } from '../render/rollout-words';
import { tallyCauses } from '../report/digest';
import { OUTLOOK_TITLES } from '../report/outlook-words';
import { type Cause, causeId } from '../report/report';
import { wordsOf } from '../report/scope/redact';
import type { Notice } from './ledger';
import type { Route } from './routes';
import { chatCode, chatLink, chatText } from './slack-text';

const MOST_CAUSES = 5;
const MOST_HELD = 5;
const MOST_IN_JSON = 100;

export interface Context {
  readonly cluster: string;
  /** Holdup's address, without a slash at its end. */
  readonly baseUrl: string;
}

const urlOf = ({ cluster, baseUrl }: Context, node?: NodeId) =>
  `${baseUrl}${clusterPath(cluster)}${node ? `?${new URLSearchParams({ node })}` : ''}`;

function heldUp({ blocks }: Cause): string {
  if (!blocks.length) return 'It holds up nothing else.';
  const names = [...new Set(blocks.map((id) => parseId(id).name))];
  const named = names.slice(0, MOST_HELD).join(', ') + (names.length > MOST_HELD ? ' and others' : '');
  return `It holds up ${counted(blocks.length, 'object')}: ${chatText(named)}.`;
}

function commitLine({ commit }: Cause): string | undefined {
  return (
    commit &&
    `Commit: ${commit.compareUrl ? chatLink(commit.compareUrl, blameWords(commit)) : chatText(blameWords(commit))}`
  );
}

function oneCause(cause: Cause, context: Context): (string | undefined)[] {
  const steps = cause.parts.fix.flatMap((step, index) => {
    const code = step.command && chatCode(step.command);
    const words = step.command && !code ? wordsOf(step) : step;
    return [words && `${index ? '' : '*Fix:* '}${chatText(plain(words.text))}`, code];
  });
  return [
    `:red_circle: *${OUTLOOK_TITLES[cause.outlook]} in ${chatText(context.cluster)}:* ${chatText(cause.summary)}`,
    heldUp(cause),
    commitLine(cause),
    ...steps,
    chatLink(urlOf(context, causeId(cause)), 'Open in Holdup'),
  ];
}

function storm(causes: readonly Cause[], context: Context): (string | undefined)[] {
  const { held } = tallyCauses(causes);
  const more = causes.length - MOST_CAUSES;
  return [
    `:red_circle: *${counted(causes.length, 'cause')} need a person in ${chatText(context.cluster)}.* They hold up ${counted(held, 'object')}.`,
    ...causes
      .slice(0, MOST_CAUSES)
      .map((cause) => [`• ${chatText(cause.summary)}`, commitLine(cause) ?? []].flat().join(' ')),
    more > 0 ? `• and ${formatCount(more)} more` : undefined,
    chatLink(urlOf(context), 'Open in Holdup'),
  ];
}

function allClear(
  { size, summary, lastedMs, suspended }: Extract<Notice, { event: 'resolved' }>,
  context: Context,
): string[] {
  const lead = `:large_green_circle: *Resolved in ${chatText(context.cluster)}, after ${formatDuration(lastedMs)}.*`;
  if (size > 1) return [`${lead} All ${counted(size, 'cause')} from that message have cleared.`];
  return [
    `${lead} It was: ${chatText(summary)}`,
    ...(suspended ? ['The object is suspended now, so it may not have been fixed.'] : []),
  ];
}

function textOf(notice: Notice, context: Context): string {
  if (notice.event === 'resolved') return allClear(notice, context).join('\n');
  const [first, second] = notice.causes;
  return (first && !second ? oneCause(first, context) : storm(notice.causes, context)).filter(Boolean).join('\n');
}

function factsOf(notice: Notice, context: Context) {
  if (notice.event === 'resolved') {
    const { size, node, summary, lastedMs } = notice;
    return {
      total: size,
      lastedSeconds: Math.round(lastedMs / SECOND),
      causes: size > 1 ? [] : [{ nodes: [node], summary }],
    };
  }
  const causes = notice.causes
    .slice(0, MOST_IN_JSON)
    .map(({ nodes, summary, outlook, since, commit, fix, blocks }) => ({
      ...{ nodes, summary, outlook, since, commit, fix },
      holdsUp: blocks.length,
      blocks: blocks.slice(0, MOST_IN_JSON),
      url: urlOf(context, nodes[0]),
    }));
  return { total: notice.causes.length, causes };
}

/** The body of the request. */
export function bodyOf(notice: Notice, format: Route['format'], context: Context): string {
  if (format === 'slack') return JSON.stringify({ text: textOf(notice, context), unfurl_links: false });
  const { event, id } = notice;
  return JSON.stringify({ event, id, cluster: context.cluster, url: urlOf(context), ...factsOf(notice, context) });
}

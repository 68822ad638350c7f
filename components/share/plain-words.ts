import { summariseRollout } from '@/lib/api/rollout-summary';
import type { SharedView } from '@/lib/api/share-link';
import { type StatusSummary, summariseStatus, type OverallStatus } from '@/lib/api/status-summary';
import { spokenTime } from '@/lib/base/duration';
import { counted, formatCount } from '@/lib/base/format';
import { shortCommit } from '@/lib/flux/revision';

const NAMED = 3;
const LIST = new Intl.ListFormat('en-GB');

/** A short answer, and the words after it. */
export type Answer = readonly [string, string];

export const WILL_IT_CLEAR: Record<OverallStatus, Answer> = {
  'needs-action': ['No.', 'Someone has to fix it.'],
  deadlock: ['No.', 'Objects wait for each other in a cycle, and someone has to break it.'],
  'self-heals': ['Yes.', 'It is expected to clear by itself.'],
  unconfirmed: ['Holdup cannot tell yet.', 'It cannot read what would show that.'],
  progressing: ['Yes.', 'This is a normal rollout.'],
  suspended: ['No.', 'It stays paused until someone resumes it.'],
  'at-risk': ['Nothing is held up.', 'Something that it relies on has a problem.'],
  ready: ['Nothing is held up.', ''],
  unknown: ['Holdup cannot tell.', ''],
};

export const usualTitleOf = (cluster: string, scope: string, revision?: string): string =>
  `${revision ? `Rollout of ${shortCommit(revision)} to` : 'Status of'} ${scope ? `${scope} in ${cluster}` : cluster}`;

/** The scope may name an object, which goes with the rest once the link's maker may no longer see it. */
const visibleScope = ({ scope, view }: SharedView): string => (view.refusal ? '' : scope);

export const titleOf = (shared: SharedView): string =>
  shared.title || usualTitleOf(shared.view.cluster, visibleScope(shared), shared.revision);

/** A title is the maker's own, and may promise more than the link shows. */
export const scopeWords = (shared: SharedView): string =>
  visibleScope(shared) &&
  `Shows only ${shared.scope}${shared.subject ? ' and the chains around it' : ''}, not all of ${shared.view.cluster}.`;

/** A link to a revision leads with its rollout. */
export function summaryOf({ view, subject }: SharedView): StatusSummary {
  const summary = summariseStatus(view, subject);
  if (!view.rollout || !view.report) return summary;
  return {
    ...summary,
    ...summariseRollout(view.rollout, Date.parse(view.clock.now)),
    since: undefined,
    also: undefined,
    affected: [],
  };
}

export function whatIsAffected({ affected, own }: StatusSummary): Answer {
  if (!affected.length) return ['Nothing that is shown here.', ''];
  const names = [...new Set(affected.map((node) => node.name))];
  const named = names.length > NAMED + 1 ? [...names.slice(0, NAMED), 'others'] : names;
  const lead = affected.some((node) => node.state === 'blocked') ? 'Updates are held up: ' : '';
  const verb = affected.length === 1 ? 'is' : 'are';
  return [
    `${LIST.format(named)}.`,
    `${lead}${formatCount(affected.length)} of ${counted(own.length, 'object')} here ${verb} not ready.`,
  ];
}

/** What a chat shows under a pasted link. It keeps its copy, so the times are absolute. */
export function unfurlText(shared: SharedView): string {
  const { view } = shared;
  const summary = summaryOf(shared);
  const asOf = view.connection.state === 'stale' ? view.connection.since : view.clock.now;
  const utc = (time: string) => spokenTime(Date.parse(time));
  const { sentence, since, also, verdict, affected } = summary;
  const outlook = affected.length ? ['Will it clear by itself?', ...WILL_IT_CLEAR[verdict]] : [];
  const parts = [`${sentence}${since ? `, since ${utc(since)}` : ''}.`, also, whatIsAffected(summary)[1], ...outlook];
  return [...parts, scopeWords(shared), `As of ${utc(asOf)}.`].filter(Boolean).join(' ');
}

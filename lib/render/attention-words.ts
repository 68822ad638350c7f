import { formatCount } from '../base/format';
import type { AttentionDigest, AttentionReason } from '../report/attention';
import type { ReportNode } from '../report/report';

const PREDICATES: Record<AttentionReason, readonly [present: string, past: string]> = {
  failed: ['has failed', 'had failed'],
  missing: ['is missing', 'was missing'],
  stuck: ['is stuck', 'was stuck'],
  'awaiting-retry': ['has failed and awaits its retry', 'had failed and awaited its retry'],
  suspended: ['is suspended', 'was suspended'],
  'missing-optional': ['is optional and missing', 'was optional and missing'],
};

const LIST = new Intl.ListFormat('en-GB');

/** "shop/web has failed, shop/jobs is suspended and 3 more need attention". Empty when there is nothing to name. */
export function attentionClause({ first, total }: AttentionDigest, past = false): string {
  const named = first.map(
    ({ namespace, name, reason }) => `${namespace && `${namespace}/`}${name} ${PREDICATES[reason][past ? 1 : 0]}`,
  );
  const more = total - first.length;
  const verb = past ? 'needed' : more === 1 ? 'needs' : 'need';
  return LIST.format(more > 0 ? [...named, `${formatCount(more)} more ${verb} attention`] : named);
}

/** A node's line of why, beside its state. Empty where the state says all. */
export function noteOf({
  state,
  message,
  stuck,
  lastRunFailed,
}: Pick<ReportNode, 'state' | 'message' | 'stuck' | 'lastRunFailed'>): string {
  if (stuck) return `Stuck. ${message}`;
  if (lastRunFailed) return `Its last run failed. ${message}`;
  return message.toLowerCase() === state ? '' : message;
}

import { groupBy, perObject } from '../base/collections';
import type { NodeId } from '../kube/ref';
import type { Cause, Edge, Report, ReportNode } from './report';
import { mentionedIn } from './scope/mentions';

/** Worst first. */
export const ATTENTION_REASONS = [
  'failed',
  'missing',
  'stuck',
  'awaiting-retry',
  'suspended',
  'missing-optional',
] as const;
export type AttentionReason = (typeof ATTENTION_REASONS)[number];

/** An object that holds nothing up, but must not be shown as healthy. */
export interface Attention extends Pick<ReportNode, 'id' | 'namespace' | 'name'> {
  readonly reason: AttentionReason;
}

/** As much of them as one sentence takes. */
export interface AttentionDigest {
  readonly first: readonly Attention[];
  readonly total: number;
}

const NAMED = 2;

export const needsFixing = ({ reason }: Attention): boolean =>
  reason === 'failed' || reason === 'missing' || reason === 'stuck';

function reasonOfMissing(users: readonly Edge[], suspended: ReadonlySet<NodeId>): AttentionReason | undefined {
  if (!users.length) return 'missing';
  // Such as the chart of a suspended release, which is named in its place.
  if (users.every(({ from, type }) => type === 'source' && suspended.has(from))) return undefined;
  return users.every(({ type, weak }) => type === 'input' && weak) ? 'missing-optional' : 'missing';
}

function reasonOf({ state, stuck, lastRunFailed }: ReportNode): AttentionReason | undefined {
  if (state === 'failed' || state === 'missing' || state === 'suspended') return state;
  if (stuck) return 'stuck';
  return lastRunFailed && 'awaiting-retry';
}

/** Such as the workload for which a release will be rolled back. */
const reasonsOf = ({ parts }: Cause): NodeId[] => mentionedIn(parts.summary);

/** What is failed, missing, stuck or suspended outside every cause's chain, worst first. Every output names it from here. */
export const attentionOf = perObject(({ nodes, edges, causes }: Report): readonly Attention[] => {
  // A view may leave out a cause that lies outside it, so that one stands for nothing else.
  const outside = new Set(nodes.filter(({ restricted }) => restricted).map(({ id }) => id));
  const inside = causes.filter((cause) => !cause.nodes.some((id) => outside.has(id)));
  const inCauses = new Set([...causes.flatMap((cause) => cause.nodes), ...inside.flatMap(reasonsOf)]);
  const notable = nodes.filter((node) => reasonOf(node) && !inCauses.has(node.id));
  const idsIn = (state: ReportNode['state']) =>
    new Set(nodes.filter((node) => node.state === state).map(({ id }) => id));
  if (!notable.length) return [];

  const [missing, suspended] = [idsIn('missing'), idsIn('suspended')];
  const users = groupBy(
    edges.filter(({ to }) => missing.has(to)),
    ({ to }) => to,
  );
  return notable
    .flatMap((node) => {
      const { id, namespace, name } = node;
      const reason = missing.has(id) ? reasonOfMissing(users.get(id) ?? [], suspended) : reasonOf(node);
      return reason ? { id, namespace, name, reason } : [];
    })
    .sort((a, b) => ATTENTION_REASONS.indexOf(a.reason) - ATTENTION_REASONS.indexOf(b.reason));
});

export const digestAttention = (all: readonly Attention[]): AttentionDigest => ({
  first: all.slice(0, NAMED),
  total: all.length,
});

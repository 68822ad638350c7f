import { perObject } from '../base/collections';
import type { ClusterView } from '@/lib/api/cluster-view';
import { counted, formatCount } from '@/lib/base/format';
import { walk } from '@/lib/base/traverse';
import { isFluxKind } from '@/lib/flux/kinds';
import type { NodeId } from '@/lib/kube/ref';
import { nodesById, waitersOf, wiringOf } from '@/lib/report/chains';
import { type Cause, needsPerson, type Report, type ReportNode, type State } from '@/lib/report/report';
import { isKustomization } from '../flux/kinds/kustomization';
import { parseId } from '../flux/parse-id';
import { attentionClause } from '../render/attention-words';
import { type Attention, attentionOf, type AttentionReason, digestAttention } from '../report/attention';
import { type ShownOutlook, shownOutlook } from '../report/outlook-words';
import { STATES } from '../report/report';

export type OverallStatus = ShownOutlook | 'progressing' | 'suspended' | 'at-risk' | 'ready' | 'unknown';

/** The status of a part of a cluster, for someone who will read one sentence. */
export interface StatusSummary {
  readonly verdict: OverallStatus;
  readonly sentence: string;
  readonly since?: string;
  /** The cause that the sentence speaks of. */
  readonly detail?: string;
  /** A second sentence, where there is both a cause and something else that needs attention. */
  readonly also?: string;
  /** The nodes that the view is about, as opposed to those that only lie on their chains. */
  readonly own: readonly ReportNode[];
  /** Those of them that are not ready, the furthest from a cause first: people know their apps best. */
  readonly affected: readonly ReportNode[];
  readonly causes: readonly Cause[];
}

const PLATFORM_NAMESPACES = ['', 'flux-system', 'kube-system'];

const PREDICATES: Record<State, string> = {
  failed: 'has failed',
  missing: 'is missing',
  blocked: 'is held up',
  terminating: 'is being deleted',
  suspended: 'is suspended',
  unknown: 'cannot be seen from here',
  progressing: 'is rolling out',
  declared: 'is declared, and has no status',
  ready: 'is ready',
};

const ATTENTION_VERDICTS: Record<AttentionReason, OverallStatus> = {
  failed: 'needs-action',
  missing: 'needs-action',
  stuck: 'needs-action',
  'awaiting-retry': 'self-heals',
  suspended: 'suspended',
  'missing-optional': 'at-risk',
};

/** Without a cause or a fault, the first of these states that a node is in decides. */
const LESSER_STATES: readonly (readonly [State, OverallStatus])[] = [
  ['blocked', 'unknown'],
  ['unknown', 'unknown'],
  ['progressing', 'progressing'],
  ['terminating', 'progressing'],
  ['declared', 'unknown'],
];

type Lead = Pick<StatusSummary, 'verdict' | 'sentence' | 'since'>;

const byState = (a: ReportNode, b: ReportNode) => STATES.indexOf(a.state) - STATES.indexOf(b.state);
export const isOwn = (node: ReportNode): boolean => !node.restricted || Boolean(node.appliesTo?.length);
/** Such as a Secret, which is never read. What needs it says whether all is well. */
const isUnseenInput = (node: ReportNode) => node.state === 'unknown' && !isFluxKind(node);
const nothing = (sentence: string): StatusSummary => ({
  verdict: 'unknown',
  sentence,
  own: [],
  affected: [],
  causes: [],
});

/** `chain` runs outwards from the blocker. A workload or release belongs to whoever runs its Kustomization. */
function nameBeside(subject: ReportNode, blocker: ReportNode, chain: readonly ReportNode[]): string {
  const { kind, name, namespace } = blocker;
  if (isOwn(blocker)) return name === subject.name ? `its ${kind}` : name;
  const applier = chain.find((node) => isKustomization(parseId(node.id)));
  const owner = applier && !isOwn(applier) ? applier : blocker;
  if (PLATFORM_NAMESPACES.includes(owner.namespace)) return `the platform's ${name}`;
  return namespace === name ? name : `${name} in ${namespace}`;
}

function causeSentence(cause: Cause, subject: ReportNode | undefined, chain: readonly ReportNode[]): string {
  const [blocker] = chain;
  if (!blocker) return cause.summary;
  if (cause.outlook === 'deadlock' && !cause.restricted) return `${(subject ?? blocker).name} is stuck in a deadlock`;
  if (!subject || cause.nodes.includes(subject.id)) return `${blocker.name} ${PREDICATES[blocker.state]}`;
  return `${subject.name} is waiting on ${nameBeside(subject, blocker, chain)}`;
}

function heldUp(report: Report, own: readonly ReportNode[], causes: readonly Cause[], first: Cause): StatusSummary {
  const wiring = wiringOf(report.edges);
  const outwards = [...walk(first.nodes, (id) => waitersOf(wiring, id)).keys()];
  const chain = outwards.flatMap((id) => nodesById(report.nodes).get(id) ?? []);
  const distance = new Map(outwards.map((id, index) => [id, index]));
  const far = (node: ReportNode) => distance.get(node.id) ?? -1;
  const affected = own.filter((node) => node.state !== 'ready').sort((a, b) => far(b) - far(a));
  const held = affected.filter((node) => distance.has(node.id));
  const subject = held.find((node) => !node.restricted) ?? held[0];
  // A cause may be older than the wait, as a suspension of last month is, or only the latest of several.
  const waits = held.filter(
    (node) => node.state !== 'suspended' && (node.notReadySince || !first.nodes.includes(node.id)),
  );
  const [since = first.since] = waits.flatMap((node) => node.notReadySince ?? node.since ?? []).sort();
  const isOutside = first.restricted && !own.some((node) => first.nodes.includes(node.id));
  const detail = isOutside ? 'The cause is outside this view.' : first.summary;
  const sentence = causeSentence(first, subject, chain);
  return { verdict: shownOutlook(first), sentence, since, detail, own, affected, causes };
}

/** The view's objects are well, but what applies them cannot pass anything on. A health check stops no update. */
function stoppedUpdates(
  report: Report,
  own: readonly ReportNode[],
): (Lead & Pick<StatusSummary, 'detail'>) | undefined {
  const [nodes, wiring] = [nodesById(report.nodes), wiringOf(report.edges)];
  const isStopped = ({ id, state }: ReportNode) => {
    const waits = wiring.needs(id).filter(({ blocking }) => blocking);
    const onlyChecks = waits.length > 0 && waits.every(({ type }) => type === 'healthCheck');
    return state === 'failed' || state === 'suspended' || (state === 'blocked' && !onlyChecks);
  };
  const edge = own
    .flatMap(({ id }) => wiring.needs(id))
    .find(({ type, to }) => type === 'appliedBy' && [nodes.get(to) ?? []].flat().some(isStopped));
  const [subject, applier] = [nodes.get(edge?.from ?? ''), nodes.get(edge?.to ?? '')];
  if (!subject || !applier) return undefined;
  const cause = report.causes.find(({ nodes: members, blocks }) => [...members, ...blocks].includes(applier.id));
  const blocker = nodes.get(cause?.nodes[0] ?? '');
  const behind =
    blocker && blocker !== applier && applier.state === 'blocked'
      ? ` by ${nameBeside(subject, blocker, [blocker])}`
      : '';
  return {
    verdict: cause ? shownOutlook(cause) : applier.state === 'suspended' ? 'suspended' : 'at-risk',
    sentence: `${subject.name} is running, but its updates are waiting`,
    since: applier.notReadySince ?? applier.since,
    detail: `${applier.kind} ${applier.name}, which applies it, ${PREDICATES[applier.state]}${behind}.`,
  };
}

/** What is not the view's own only puts it at risk. */
function attentionLead(own: readonly ReportNode[], attention: readonly Attention[]): Lead | undefined {
  const [worst] = attention;
  if (!worst) return undefined;
  const nodes = nodesById(own);
  const deciding = attention.find(({ id }) => nodes.has(id));
  return {
    verdict: deciding ? ATTENTION_VERDICTS[deciding.reason] : 'at-risk',
    sentence: attentionClause(digestAttention(attention)),
    since: attention.length === 1 ? nodes.get(worst.id)?.since : undefined,
  };
}

function withoutCause(report: Report, own: readonly ReportNode[], attention: Lead | undefined): Lead {
  if (attention?.verdict === 'needs-action' || attention?.verdict === 'self-heals') return attention;
  for (const [state, verdict] of LESSER_STATES) {
    const node = own.find((each) => each.state === state);
    if (!node) continue;
    const sentence = `${node.name} ${PREDICATES[state]}`;
    return attention
      ? { verdict, sentence: `${sentence}; ${attention.sentence}` }
      : { verdict, sentence, since: node.since };
  }
  if (attention) return attention;
  const absent = own.find(({ state }) => state !== 'ready');
  if (absent)
    return { verdict: 'at-risk', sentence: `${absent.name} ${PREDICATES[absent.state]}`, since: absent.since };
  if (report.blindSpots.length)
    return { verdict: 'unknown', sentence: 'What Holdup can read is ready, but it cannot read everything' };
  const ready = own.length === 1 ? `${own[0]?.name} is ready` : `All ${counted(own.length, 'object')} are ready`;
  const atRisk = own.filter((node) => node.atRisk?.length).length;
  if (!atRisk) return { verdict: 'ready', sentence: ready };
  return { verdict: 'at-risk', sentence: `${ready}, but ${own.length === 1 ? '' : `${formatCount(atRisk)} `}at risk` };
}

/** The causes that a link was made for come first, unless they would hide one that needs a person. */
export const withSubjectFirst = (causes: readonly Cause[], subject: readonly NodeId[] = []): Cause[] => {
  const isSubject = ({ nodes }: Cause) => Number(nodes.some((id) => subject.includes(id)));
  return causes.toSorted((a, b) => Number(needsPerson(b)) - Number(needsPerson(a)) || isSubject(b) - isSubject(a));
};

/** The verdict is `ready` only when something is there, all of it is ready, and nothing is out of sight. */
export function summariseStatus(
  { report, refusal, connection }: ClusterView,
  subject?: readonly NodeId[],
): StatusSummary {
  if (refusal) return nothing('Nothing can be shown here just now');
  if (!report) return nothing(connection.state === 'connecting' ? 'Reading the cluster' : 'The cluster cannot be read');
  const [known, key] = [knownSummaries(report), subject?.join(' ') ?? ''];
  const summary = known.get(key) ?? summariseReport(report, subject);
  known.set(key, summary);
  return summary;
}

/** Anyone who holds a link may ask for its page, any number of times. */
const knownSummaries = perObject<Report, Map<string, StatusSummary>>(() => new Map());

function summariseReport(report: Report, subject: readonly NodeId[] | undefined): StatusSummary {
  const own = report.nodes.filter((node) => isOwn(node) && !isUnseenInput(node));
  if (!own.length) return nothing('Nothing matches');

  const ids = new Set(own.map((node) => node.id));
  const causes = withSubjectFirst(report.causes, subject).filter((cause) =>
    [cause.nodes, cause.blocks].some((list) => list.some((id) => ids.has(id))),
  );
  const attention = attentionLead(own, attentionOf(report));
  if (!causes[0]) {
    const affected = own.filter((node) => node.state !== 'ready').sort(byState);
    const stopped = affected.length ? undefined : stoppedUpdates(report, own);
    return { ...(stopped ?? withoutCause(report, own, attention)), own, affected, causes };
  }
  const held = heldUp(report, own, causes, causes[0]);
  if (!attention) return held;
  // A rollout that will pass must not hide a fault that will not.
  return attention.verdict === 'needs-action' && causes[0].outlook === 'self-heals'
    ? {
        ...held,
        ...attention,
        detail: undefined,
        affected: held.affected.toSorted(byState),
        also: `Also, ${held.sentence}.`,
      }
    : { ...held, also: `Also, ${attention.sentence}.` };
}

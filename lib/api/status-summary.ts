import type { ClusterView } from '@/lib/api/cluster-view';
import { counted, formatCount } from '@/lib/base/format';
import { walk } from '@/lib/base/traverse';
import { isFluxKind } from '@/lib/flux/kinds';
import { nodesById, waitersOf, wiringOf } from '@/lib/report/chains';
import type { Cause, Outlook, Report, ReportNode, State } from '@/lib/report/report';

export type OverallStatus = Outlook | 'progressing' | 'suspended' | 'at-risk' | 'ready' | 'unknown';

/** How a part of a cluster stands, for someone who will read one sentence. */
export interface StatusSummary {
  readonly verdict: OverallStatus;
  readonly sentence: string;
  readonly since?: string;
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

/** Without a cause, the first of these states that a node is in decides. */
const LESSER_STATES: readonly (readonly [State, OverallStatus])[] = [
  ['failed', 'needs-action'],
  ['missing', 'needs-action'],
  ['blocked', 'unknown'],
  ['unknown', 'unknown'],
  ['progressing', 'progressing'],
  ['terminating', 'progressing'],
  ['suspended', 'suspended'],
  ['declared', 'unknown'],
];

const isOwn = (node: ReportNode) => !node.restricted || Boolean(node.appliesTo?.length);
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
  const applier = chain.find((node) => node.kind === 'Kustomization');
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
  // A cause may be older than the wait, as a suspension of last month is; and Flux resets the times of those that wait.
  const [waiting] = held.flatMap((node) => (node.state === 'blocked' && node.since) || []).sort();
  const since = [first.since, waiting].filter(Boolean).sort().at(-1);
  return { verdict: first.outlook, sentence: causeSentence(first, subject, chain), since, own, affected, causes };
}

function withoutCause(
  report: Report,
  own: readonly ReportNode[],
): Pick<StatusSummary, 'verdict' | 'sentence' | 'since'> {
  for (const [state, verdict] of LESSER_STATES) {
    const node = own.find((each) => each.state === state);
    if (node) return { verdict, sentence: `${node.name} ${PREDICATES[state]}`, since: node.since };
  }
  if (report.blindSpots.length)
    return { verdict: 'unknown', sentence: 'What Holdup can read is ready, but it cannot read everything' };
  const ready = own.length === 1 ? `${own[0]?.name} is ready` : `All ${counted(own.length, 'object')} are ready`;
  const atRisk = own.filter((node) => node.atRisk?.length).length;
  if (!atRisk) return { verdict: 'ready', sentence: ready };
  return { verdict: 'at-risk', sentence: `${ready}, but ${own.length === 1 ? '' : `${formatCount(atRisk)} `}at risk` };
}

/** The verdict is `ready` only when something is there, all of it is ready, and nothing is out of sight. */
export function summariseStatus({ report, refusal, connection }: ClusterView): StatusSummary {
  if (refusal) return nothing('Nothing can be shown here just now');
  if (!report) return nothing(connection.state === 'connecting' ? 'Reading the cluster' : 'The cluster cannot be read');
  const own = report.nodes.filter((node) => isOwn(node) && !isUnseenInput(node));
  if (!own.length) return nothing('Nothing matches');

  const ids = new Set(own.map((node) => node.id));
  const causes = report.causes.filter((cause) =>
    [cause.nodes, cause.blocks].some((list) => list.some((id) => ids.has(id))),
  );
  if (causes[0]) return heldUp(report, own, causes, causes[0]);
  return { ...withoutCause(report, own), own, affected: own.filter((node) => node.state !== 'ready'), causes };
}

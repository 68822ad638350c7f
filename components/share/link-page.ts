import type { NodeBrief } from '@/lib/api/node-brief';
import type { SharedView } from '@/lib/api/share-link';
import { type StatusSummary, withSubjectFirst } from '@/lib/api/status-summary';
import { type Chain, longestChain } from '@/lib/report/chains';
import { type Report, type ReportNode, STATES } from '@/lib/report/report';
import type { RolloutStatus } from '@/lib/report/rollouts/rollout-status';
import { briefOf, CAUSES_AT_FIRST, type CauseBrief } from '../causes/cause-brief';
import { type Answer, summaryOf, whatIsAffected } from './plain-words';

const NODES_A_PAGE = 400;
/** Past this many, a node is one line of text. */
const AS_ROWS = 50;

const LISTS = ['causes', 'objects', 'upstream'] as const;

/** Which page of each list is shown. These are also the parameters of the URL. */
export type PageNumbers = Partial<Record<(typeof LISTS)[number], number>>;

/** Where one page lies in its list. It holds the items from `start` up to `end`. */
export interface Span {
  readonly number: number;
  readonly start: number;
  readonly end: number;
  readonly total: number;
}

export interface NodePage extends Span {
  readonly rows: readonly NodeBrief[];
  readonly lines: string;
}

/** What a link's page shows of a Report. Its size is bounded, however large the outage. */
export interface LinkPage {
  readonly summary: Omit<StatusSummary, 'own' | 'affected' | 'causes'> & { readonly affected?: Answer };
  /** Absent without a Report. */
  readonly nodeCount?: number;
  readonly causes: Span & { readonly items: readonly { readonly cause: CauseBrief; readonly chain: Chain }[] };
  /** Those that the summary counts, and those that they rely on. A link to a revision has `rollout` instead. */
  readonly nodes?: { readonly objects: NodePage; readonly upstream: NodePage };
  readonly rollout?: RolloutStatus;
}

export function pageNumbersOf(query: URLSearchParams): PageNumbers {
  const asked = LISTS.map((list) => [list, Number(query.get(list))] as const);
  return Object.fromEntries(asked.filter(([, number]) => Number.isInteger(number) && number > 1));
}

/** A live list may have shrunk since its URL was made, so a page past the end is the last one. */
function spanOf(total: number, size: number, asked = 1): Span {
  const number = Math.max(1, Math.min(asked, Math.ceil(total / size)));
  return { number, start: (number - 1) * size, end: Math.min(number * size, total), total };
}

const asLine = ({ id, state, message }: ReportNode) => `${id}: ${state}${state === 'ready' ? '' : `. ${message}`}`;

function asRow({ id, kind, namespace, name, state, message, stuck, lastRunFailed }: ReportNode): NodeBrief {
  return { id, kind, namespace, name, state, message, stuck, lastRunFailed };
}

function nodePage(nodes: readonly ReportNode[], asked: number | undefined): NodePage {
  const span = spanOf(nodes.length, NODES_A_PAGE, asked);
  const worstFirst = STATES.flatMap((state) => nodes.filter((node) => node.state === state));
  const shown = worstFirst.slice(span.start, span.end);
  return { ...span, rows: shown.slice(0, AS_ROWS).map(asRow), lines: shown.slice(AS_ROWS).map(asLine).join('\n') };
}

function nodePages({ nodes }: Report, own: readonly ReportNode[], numbers: PageNumbers): LinkPage['nodes'] {
  const counted = new Set(own);
  const others = nodes.filter((node) => !counted.has(node));
  return { objects: nodePage(own, numbers.objects), upstream: nodePage(others, numbers.upstream) };
}

const withoutLists = (chain: Chain): Chain =>
  chain.map(({ node, edge }) => ({
    node: { ...asRow(node), group: node.group, blockedBy: [], rootCauses: [] },
    edge,
  }));

export function linkPageOf(shared: SharedView, numbers: PageNumbers = {}): LinkPage {
  const whole = summaryOf(shared);
  const { report, rollout } = shared.view;
  const { verdict, sentence, since, detail, also, own } = whole;
  const affected = whole.affected.length ? whatIsAffected(whole) : undefined;
  const summary = { verdict, sentence, since, detail, also, affected };
  if (!report) return { summary, causes: { ...spanOf(0, 1), items: [] } };

  const causes = rollout
    ? rollout.obstacles.flatMap(({ cause }) => cause ?? [])
    : withSubjectFirst(report.causes, shared.subject);
  const span = spanOf(causes.length, CAUSES_AT_FIRST, numbers.causes);
  const items = causes
    .slice(span.start, span.end)
    .map((cause) => ({ cause: briefOf(cause), chain: withoutLists(longestChain(report, cause)) }));
  return {
    summary,
    nodeCount: report.nodes.length,
    causes: { ...span, items },
    ...(rollout ? { rollout: { ...rollout, obstacles: [] } } : { nodes: nodePages(report, own, numbers) }),
  };
}

import { lazy } from '../base/collections';
import { earliest } from '../base/duration';
import type { RepositoryFacts } from '../flux/repository-facts';
import type { Coverage } from '../kube/coverage';
import type { Evaluator } from '../kube/health/evaluator';
import type { KubeObject } from '../kube/object';
import type { NodeId } from '../kube/ref';
import type { NodeDetail } from '../report/node-detail';
import type { Finding, Report } from '../report/report';
import { type Carryover, keepResults, type KeptResults } from './carryover';
import { blameCommits, type Blames } from './causes/blame';
import { explainCauses } from './causes/causes';
import { drawEdges } from './edges/draw-edges';
import { findFindings } from './findings/find-findings';
import { declaredGraph } from './graph/declared-graph';
import type { ResolvedGraph } from './graph/graph';
import { indexCluster } from './index/index-cluster';
import { detailOf } from './report/detail';
import { wantsOf } from './report/wants';
import { type Results, writeReport } from './report/write-report';
import { analyseSpokes, withWantsOf } from './spokes/analyse-spokes';
import { crossBorders } from './spokes/cross-borders';
import type { AnalysedSpoke, Spoke } from './spokes/spoke';
import { spokeTracer } from './spokes/spoke-tracer';
import { detailInSpoke, withSpokesWords } from './spokes/spoke-words';
import { listCauses } from './states/cause-lists';
import { unchangedReaches } from './states/reach';
import { resolveStates } from './states/resolve-states';
import { brokenParts } from './states/risks';
import { findRootCauses } from './states/roots';
import { timesInState } from './states/since';
import { findStuck } from './states/stuck';
import { TRACERS } from './tracers';
import { runTracers } from './tracers/run-tracers';
import type { Wants } from './wants';
import { causesInContext, findingsInContext } from './words/in-context';

export interface AnalysisInput {
  /** Trimmed. */
  readonly objects: readonly KubeObject[];
  readonly coverage: Coverage;
  readonly now: number;
  readonly evaluator: Evaluator;
  /** The last analysis, or a stored Report. It carries "since when" and the last failure. */
  readonly previous?: Pick<Analysis, 'report'> & Partial<Pick<Analysis, 'graph' | 'carryover' | 'blames' | 'spokes'>>;
  /** It only saves work. By default it is that of `previous`; otherwise, of an analysis with the same `previous`. */
  readonly carryover?: Carryover;
  /** The kubeconfig context that the commands in a fix are to name. */
  readonly context?: string;
  readonly spokes?: readonly Spoke[];
  readonly repository?: RepositoryFacts;
  /** Found elsewhere, as in a checkout. They replace the analysis's own of the same code on the same node. */
  readonly findings?: readonly Finding[];
  /** Nodes that someone is looking at, whose Pods and Events are wanted. */
  readonly selected?: Iterable<NodeId>;
}

export interface Analysis {
  readonly report: Report;
  readonly wants: Wants;
  /** The next moment at which time alone changes the answer. */
  readonly recheckAt?: number;
  /** For the next analysis. */
  readonly graph: ResolvedGraph;
  readonly carryover: Carryover;
  readonly blames: Blames;
  readonly spokes: readonly AnalysedSpoke[];
  detail(id: NodeId): NodeDetail | undefined;
}

/** What every object is waiting for, down to the root causes. Pure: the same input, in any order, gives the same Report. */
export function analyse(input: AnalysisInput): Analysis {
  const { previous, context, findings: given = [], selected = [] } = input;
  const { cluster, basis: earlier } = indexCluster(input);
  const spokes = analyseSpokes(input, cluster, analyse);
  const declared = crossBorders(drawEdges(cluster, previous?.graph, earlier?.declared), spokes);
  const { graph: open, basis } = declaredGraph(cluster, declared, earlier);
  const traced = runTracers(cluster, open, declared, TRACERS);
  const states = resolveStates(open, spokes.length > 0 ? [spokeTracer(spokes), ...TRACERS] : TRACERS, basis?.dueAt);
  const { graph } = states;
  const roots = findRootCauses(graph, basis && unchangedReaches(graph, basis));
  const wants = withWantsOf(spokes, wantsOf(graph, roots, selected, declared, traced.reads));

  // A round that only finds out what to fetch has no use for words, so the last stages wait until they are read.
  const words = lazy(() => {
    const since = timesInState(graph.now, previous?.report);
    const { causes: explained, recheckAt } = explainCauses(graph, roots, since, given);
    const { causes, blames } = blameCommits(graph, withSpokesWords(explained, spokes), previous);
    const stuck = findStuck(graph, since);
    const results: Results = {
      graph,
      declared,
      since,
      causes: causesInContext(context, causes),
      stuck: stuck.nodes,
      causeLists: listCauses(roots, basis?.causeLists),
      brokenParts: brokenParts(graph),
      findings: findingsInContext(context, findFindings(graph, roots, given)),
    };
    const report = writeReport(results, previous?.report, basis);
    return {
      report,
      recheckAt: earliest(
        declared.recheckAt,
        traced.recheckAt,
        states.recheckAt,
        stuck.recheckAt,
        recheckAt,
        ...spokes.map(({ analysis }) => analysis?.recheckAt),
      ),
      blames,
      kept: keepResults({ cluster, wiring: open.wiring, traced, states, roots }, results, report),
    };
  });
  return analysisOf({ graph, wants, spokes }, words);
}

/** It stands apart so that its closures do not hold `previous`, and with that every analysis before. */
const analysisOf = (
  { graph, wants, spokes }: Pick<Analysis, 'graph' | 'wants' | 'spokes'>,
  words: () => Pick<Analysis, 'report' | 'recheckAt' | 'blames'> & { readonly kept: KeptResults },
): Analysis => ({
  get report() {
    return words().report;
  },
  get recheckAt() {
    return words().recheckAt;
  },
  get blames() {
    return words().blames;
  },
  carryover: { graph, results: () => words().kept },
  wants,
  graph,
  spokes,
  detail: (id) => (graph.find(id) && detailInSpoke(spokes, id)) ?? detailOf(graph, id),
});

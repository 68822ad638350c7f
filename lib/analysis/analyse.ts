import { findFindings } from './findings/find-findings';
import type { Coverage } from '../kube/coverage';
import { isoTime } from '../base/duration';
import type { KubeObject } from '../kube/object';
import type { NodeId } from '../kube/ref';
import type { RepositoryFacts } from '../flux/repository-facts';
import type { Evaluator } from '../kube/health/evaluator';
import { blindSpotsOf } from './report/blind-spots';
import { buildGraph } from './states/resolve-states';
import { detailOf } from './report/detail';
import type { Draft } from './tracers/graph-builder';
import { awaitFirstApplies } from './states/first-applies';
import { inOrderOfId } from './report/order-of-id';
import { findRoots, type Root } from './causes/root-causes';
import { timesInState } from './causes/since';
import { toEdges } from './report/edges';
import { toNodes } from './report/nodes';
import type { Vertex } from './graph/graph';
import { World } from './index/cluster-index';
import { lazy } from '../base/collections';
import { toCauses } from './causes/causes';
import type { NodeDetail } from '../report/node-detail';
import type { Finding, Report } from '../report/report';
import type { Wants } from './wants';

export interface AnalysisInput {
  /** Trimmed. */
  readonly objects: readonly KubeObject[];
  readonly coverage: Coverage;
  readonly now: number;
  readonly evaluator: Evaluator;
  /** The last analysis, or a stored Report. It carries "since when" and the last failure. */
  readonly previous?: Pick<Analysis, 'report'> & Partial<Pick<Analysis, 'memory'>>;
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
  /** For the next analysis alone. */
  readonly memory: Draft;
  detail(id: NodeId): NodeDetail | undefined;
}

const MOST_PODS_WITH_EVENTS = 2;

function wantEvidence(draft: Draft, roots: readonly Root[], selected: Iterable<NodeId>): void {
  const chosen = [...selected].flatMap((id) => draft.find(id) ?? []);
  const causes = roots
    .filter((root) => !root.isCycle)
    .sort((a, b) => b.blocks.length - a.blocks.length)
    .map((root) => root.members[0]);
  // A retry shows its last failure only in its Events.
  const retrying = draft.fluxVertices.filter(({ progress }) => progress?.atWork && progress.failure);
  const hasTrouble = ({ state, verdict }: Vertex) =>
    state === 'failed' || state === 'terminating' || verdict.why.is === 'unhealthy';
  for (const { known, verdict } of [...chosen, ...causes.filter(hasTrouble), ...retrying]) {
    if (!known) continue;
    draft.wants.podsOf(known);
    draft.wants.eventsOf(known.target);
    const troubled = verdict.why.is === 'unhealthy' ? verdict.why.troubles.map(({ pod }) => pod) : [];
    const pods = draft.world.podsOf(known).filter(({ object }) => !troubled.length || troubled.includes(object));
    for (const pod of pods.slice(0, MOST_PODS_WITH_EVENTS)) draft.wants.eventsOf(pod.target);
  }
  for (const { known, verdict } of draft.vertices)
    if (known && verdict.why.is === 'unhealthy') draft.wants.podsOf(known);
}

const reportWriter =
  (draft: Draft, roots: readonly Root[], previous: AnalysisInput['previous'], findings: readonly Finding[]) =>
  (): Report => {
    const sorted = inOrderOfId(draft);
    sorted.forEach((vertex, rank) => (vertex.rank = rank));
    const times = timesInState(sorted, previous?.report, draft.now);
    return {
      schemaVersion: 1,
      observedAt: isoTime(draft.now),
      nodes: toNodes(draft, sorted, roots, times, previous?.memory),
      edges: toEdges(sorted, previous?.report.edges),
      causes: toCauses(draft, roots, times, findings),
      findings: findFindings(draft, roots, findings),
      blindSpots: blindSpotsOf(draft),
    };
  };

/**
 * The Report is written when it is first read, since a round that only finds out what to fetch has no use for it.
 * This stands apart from `analyse` so that its closures do not hold `previous`.
 */
const analysisOf = (draft: Draft, report: () => Report): Analysis => ({
  get report() {
    return report();
  },
  get recheckAt() {
    // Outlooks depend on the time too.
    report();
    return draft.recheckAt;
  },
  wants: draft.wants.toWants(),
  memory: draft,
  detail: (id) => detailOf(draft, id),
});

/** What every object is waiting for, down to the root causes. Pure: the same input, in any order, gives the same Report. */
export function analyse({
  objects,
  coverage,
  now,
  evaluator,
  previous,
  repository,
  findings = [],
  selected = [],
}: AnalysisInput): Analysis {
  const world = new World(objects, coverage, previous?.memory?.world);
  const draft = buildGraph({ world, now, evaluator, repository }, previous?.memory);
  const roots = findRoots(draft);
  awaitFirstApplies(draft, roots);
  wantEvidence(draft, roots, selected);
  return analysisOf(draft, lazy(reportWriter(draft, roots, previous, findings)));
}

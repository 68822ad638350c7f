import { readability, type Coverage } from '../../kube/coverage';
import { isFields, textFields } from '../../kube/fields';
import { isApplier } from '../../flux/flux-object';
import { isSecret } from '../../flux/kinds';
import { memoised } from '../../base/memo';
import type { NodeId } from '../../kube/ref';
import { rbacRule } from '../../flux/snippets';
import { byId, perObject, sameItems } from '../../base/collections';
import { revisionOf } from '../states/flux-status';
import type { ReportNode, Writable } from '../../report/report';
import { plain, say, type Sentence } from '../../report/sentence';
import { listed, shortName } from '../../report/words';
import type { Draft } from '../tracers/graph-builder';
import { footprintOf } from '../index/footprint';
import { risksOf } from '../causes/risks';
import { idsByVertex, type Root } from '../causes/root-causes';
import { blockersOf, isFluxVertex, type FluxVertex, type Vertex } from '../graph/graph';
import type { Known } from '../index/indexed-object';

const NONE: readonly NodeId[] = Object.freeze([]);

const labelsOf = memoised(({ object: { metadata } }: Known) =>
  isFields(metadata.labels) ? textFields(metadata.labels) : undefined,
);

const hasForbidden = perObject(({ kinds }: Coverage) =>
  Object.values(kinds).some(
    ({ status, namespaces = {} }) => status === 'forbidden' || Object.values(namespaces).includes('forbidden'),
  ),
);

function blockedMessage(vertex: Vertex, blockers: readonly Vertex[]): Sentence {
  const names = blockers.map((blocker) => {
    const name = shortName(blocker);
    // A Kustomization, its release and the workload often share one name.
    return blocker.target.kind === vertex.target.kind ? name : { ...name, text: `${blocker.target.kind} ${name.text}` };
  });
  return say`Blocked by ${listed(names, 2)}`;
}

function addFluxFacts(draft: Draft, vertex: FluxVertex, node: Writable<ReportNode>): void {
  const { flux } = vertex.known;
  const revision = revisionOf(flux);
  const offered = flux.artifact === undefined ? vertex.offered : undefined;
  // A chart from an OCI artifact has its digest in the one and not in the other.
  const isSame =
    flux.kind === 'HelmRelease'
      ? offered?.split('@')[0] === revision.split('+')[0] || offered === revision
      : offered === revision;
  if (revision) node.revision = revision;
  if (offered && !isSame) node.availableRevision = offered;
  const appliesTo = footprintOf(draft, vertex).namespaces;
  if (appliesTo.length) node.appliesTo = appliesTo;
  const applied = flux.inventory ?? (vertex.progress ? [] : draft.ownership.appliedBy(vertex));
  if (!applied.length) return;
  let unreadable = 0;
  if (!flux.kubeConfig && hasForbidden(draft.world.coverage))
    for (const entry of applied)
      if (!isSecret(entry) && readability(draft.world.coverage, entry) === 'forbidden') unreadable++;
  node.inventory = { total: applied.length, unreadable };
}

/** Most nodes are Ready Flux objects that have not changed. Keeping what was said of them makes every comparison downstream quick. */
function unchangedNode(draft: Draft, vertex: Vertex, last: Draft): ReportNode | undefined {
  const before = last.vertices[vertex.index];
  const flux = vertex.known?.flux;
  if (!flux || vertex.state !== 'ready' || before?.state !== 'ready' || before.known !== vertex.known) return undefined;
  const isSelfContained = !isApplier(flux) || draft.ownership.appliedBy(vertex) === flux.inventory;
  return isSelfContained && before.offered === vertex.offered ? before.node : undefined;
}

export function toNodes(
  draft: Draft,
  sorted: readonly Vertex[],
  roots: readonly Root[],
  times: readonly (string | undefined)[],
  last: Draft | undefined,
): ReportNode[] {
  const rootCauses = idsByVertex(roots, (root) => (root.isCycle ? [...root.members, ...root.blocks] : root.blocks));
  const atRisk = risksOf(draft, roots);
  const seesTheSame =
    !!last &&
    last.repository === draft.repository &&
    (last.world.coverage === draft.world.coverage || ![last, draft].some(({ world }) => hasForbidden(world.coverage)));
  return sorted.map((vertex) => {
    const risks = atRisk.get(vertex);
    const unchanged = seesTheSame ? unchangedNode(draft, vertex, last) : undefined;
    if (unchanged && sameItems(unchanged.atRisk, risks)) return (vertex.node = unchanged);
    const { id, state, verdict, known, target } = vertex;
    const blockers = state === 'blocked' ? [...new Set(blockersOf(vertex))].sort(byId) : undefined;
    const message = blockers ? blockedMessage(vertex, blockers) : verdict.message;
    const node: Writable<ReportNode> = {
      id,
      group: target.group,
      kind: target.kind,
      namespace: target.namespace,
      name: target.name,
      state,
      message: typeof message === 'string' ? message : plain(message),
      blockedBy: blockers?.map((blocker) => blocker.id) ?? NONE,
      rootCauses: rootCauses.get(vertex) ?? NONE,
    };
    if (typeof message !== 'string') node.messageParts = message;
    const since = times[vertex.index];
    if (since) node.since = since;
    if (risks) node.atRisk = risks;
    const activity = blockers ? vertex.progress && (vertex.progress.atWork ? 'working' : 'gated') : verdict.activity;
    if (activity) node.activity = activity;
    const labels = known && labelsOf(known);
    if (labels) node.labels = labels;
    if (isFluxVertex(vertex)) addFluxFacts(draft, vertex, node);
    if (verdict.why.is === 'forbidden') node.rbacRule = rbacRule(target, draft.world.coverage);
    const location = draft.repository?.locations[id];
    if (location) node.location = location;
    return (vertex.node = node);
  });
}

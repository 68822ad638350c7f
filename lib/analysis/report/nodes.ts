import { byId, perObject } from '../../base/collections';
import { plain, say, type Sentence } from '../../base/sentence';
import { revisionOf } from '../../flux/flux-object';
import { rbacRule } from '../../flux/snippets';
import { type Coverage, readability } from '../../kube/coverage';
import { isFields, textFields } from '../../kube/fields';
import { isSecret } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import type { ReportNode, Writable } from '../../report/report';
import { listed, shortName } from '../../report/words';
import { blockersOf, type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { footprintOf } from '../index/footprint';
import { notReadySince } from '../states/since';
import { addRolloutFacts } from './rollout-facts';
import type { Results } from './write-report';

const NONE: readonly NodeId[] = Object.freeze([]);

const hasForbidden = perObject(({ kinds }: Coverage) =>
  Object.values(kinds).some(
    ({ status, namespaces = {} }) => status === 'forbidden' || Object.values(namespaces).includes('forbidden'),
  ),
);

function blockedMessage(node: ResolvedNode, blockers: readonly ResolvedNode[]): Sentence {
  const names = blockers.map((blocker) => {
    const name = shortName(blocker);
    // A Kustomization, its release and the workload often share one name.
    return blocker.target.kind === node.target.kind ? name : { ...name, text: `${blocker.target.kind} ${name.text}` };
  });
  return say`Blocked by ${listed(names, 2)}`;
}

function addFluxFacts(graph: ResolvedGraph, node: FluxNode, written: Writable<ReportNode>): void {
  const { flux } = node;
  const revision = revisionOf(flux);
  const offered = flux.artifact === undefined ? node.offered : undefined;
  if (revision) written.revision = revision;
  if (offered && !flux.rules.progress.isAtRevision(revision, offered)) written.availableRevision = offered;

  if (flux.rules.prunes) written.prunes = !flux.suspended && flux.rules.prunes(flux.spec);
  addRolloutFacts(graph, node, written);
  const appliesTo = footprintOf(graph, node).namespaces;
  if (appliesTo.length) written.appliesTo = appliesTo;
  const applied = flux.inventory ?? (node.progress ? [] : graph.ownership.appliedBy(node));
  if (!applied.length) return;
  let unreadable = 0;
  if (!flux.kubeConfig && hasForbidden(graph.index.coverage))
    for (const entry of applied)
      if (!isSecret(entry) && readability(graph.index.coverage, entry) === 'forbidden') unreadable++;
  written.inventory = { total: applied.length, unreadable };
}

type WorkedOut = Pick<ReportNode, 'rootCauses' | 'since' | 'atRisk' | 'stuck' | 'unverified'>;

function reportNode(
  graph: ResolvedGraph,
  node: ResolvedNode,
  { rootCauses, since, atRisk, stuck, unverified }: WorkedOut,
  last: ReportNode | undefined,
): ReportNode {
  const { id, state, status, indexed, target } = node;
  const blockers = state === 'blocked' ? [...new Set(blockersOf(node))].sort(byId) : undefined;
  const message = blockers ? blockedMessage(node, blockers) : status.message;
  const written: Writable<ReportNode> = {
    id,
    group: target.group,
    kind: target.kind,
    namespace: target.namespace,
    name: target.name,
    state,
    message: typeof message === 'string' ? message : plain(message),
    blockedBy: blockers?.map((blocker) => blocker.id) ?? NONE,
    rootCauses,
  };
  if (typeof message !== 'string') written.messageParts = message;
  if (since) written.since = since;
  const waitBegan = notReadySince(state, since, last);
  if (waitBegan) written.notReadySince = waitBegan;
  if (atRisk) written.atRisk = atRisk;
  const activity = blockers ? node.progress && (node.progress.atWork ? 'working' : 'gated') : status.activity;
  if (activity) written.activity = activity;
  if (activity === 'awaiting-retry' && node.progress?.failure) written.lastRunFailed = true;
  if (stuck) written.stuck = stuck;
  if (unverified) written.unverified = unverified;
  const labels = indexed?.object.metadata.labels;
  if (isFields(labels)) written.labels = textFields(labels);
  if (isFluxNode(node)) addFluxFacts(graph, node, written);
  if (status.why.is === 'forbidden') written.rbacRule = rbacRule(target, graph.index.coverage);
  const location = graph.repository?.locations[id];
  if (location) written.location = location;
  const unread = graph.repository?.unread?.[id];
  if (unread) written.unread = unread;
  return written;
}

/** What the Report says of a node. `last` is what the previous one said. */
export function writeNode(results: Results, node: ResolvedNode, last: ReportNode | undefined): ReportNode {
  const { graph, declared, causeLists, brokenParts, since, stuck } = results;
  const [upstream, broken] = [causeLists.atRisk.get(node.id), brokenParts.get(node.id)];
  return reportNode(
    graph,
    node,
    {
      rootCauses: causeLists.rootCauses.get(node.id) ?? NONE,
      since: since(node, last),
      atRisk: broken ? [...new Set([...(upstream ?? []), ...broken])].sort() : upstream,
      stuck: stuck.has(node) || undefined,
      unverified: (node.flux && declared.needs[node.position]?.workloads.unverified) || undefined,
    },
    last,
  );
}

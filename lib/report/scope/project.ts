import type { NodeId } from '../../kube/ref';
import { compareText, sameItems } from '../../base/collections';
import { edgeKey, type Cause, type Edge, type Report, type ReportNode } from '../report';
import { anchorsOf } from './anchors';
import { projectCauses } from './project-causes';
import { projectFinding } from './project-finding';
import { projectNode, type Links } from './project-node';
import { indexOf } from './report-index';
import { keepIf, narrowList, reuse } from './reuse';
import type { Visibility } from './visibility';

function projectEdges(edges: readonly Edge[], bridges: readonly Edge[], { levelOf }: Visibility): readonly Edge[] {
  const kept = narrowList(edges, (edge) => {
    const { from, to, type, blocking, checksRevision, readyExpr, weak, reason } = edge;
    if (!levelOf(to)) return undefined;
    if (reason === undefined || (levelOf(from) === 'full' && levelOf(to) === 'full')) return edge;
    return reuse(edge, { from, to, type, blocking, checksRevision, readyExpr, weak });
  });
  if (!bridges.length) return kept;
  const byKey = new Map([...kept, ...bridges].map((edge) => [edgeKey(edge), edge]));
  return [...byKey].sort(([a], [b]) => compareText(a, b)).map(([, edge]) => edge);
}

/** Gives each node its blockers and causes as the narrowed graph has them. */
function linker(
  causes: readonly Cause[],
  bridges: readonly Edge[],
  visibility: Visibility,
): (node: ReportNode) => Links {
  const added = {
    blockedBy: new Map<NodeId, NodeId[]>(),
    rootCauses: new Map<NodeId, NodeId[]>(),
    atRisk: new Map<NodeId, NodeId[]>(),
  };
  const add = (field: keyof Links, ids: readonly NodeId[], ends: readonly NodeId[]) => {
    for (const id of ids) added[field].set(id, [...(added[field].get(id) ?? []), ...ends]);
  };
  for (const { from, to } of bridges) add('blockedBy', [from], [to]);
  for (const { nodes, blocks, atRisk, restricted } of causes) {
    if (!restricted) continue;
    add('rootCauses', [...nodes, ...blocks], nodes);
    add('atRisk', atRisk, nodes);
  }
  const isShown = (id: NodeId) => visibility.levelOf(id) !== undefined;
  const linked = (node: ReportNode, field: keyof Links) => {
    const kept = keepIf(node[field] ?? [], isShown);
    const more = added[field].get(node.id);
    return more ? [...new Set([...kept, ...more])].sort() : kept;
  };
  return (node) => {
    const atRisk = node.atRisk && linked(node, 'atRisk');
    return {
      blockedBy: linked(node, 'blockedBy'),
      rootCauses: node.state === 'blocked' ? linked(node, 'rootCauses') : keepIf(node.rootCauses, isShown),
      atRisk: atRisk?.length ? atRisk : undefined,
    };
  };
}

/** The Report with all that is not visible taken out, and its chains closed where they were cut. */
export function project(report: Report, visibility: Visibility): Report {
  const index = indexOf(report);
  const anchors = report.causes.flatMap((cause) => anchorsOf(cause, visibility, index));
  const bridges = anchors.flatMap((anchor) => anchor.bridges);
  const causes = projectCauses(anchors, visibility, index);
  const linksOf = linker(causes, bridges, visibility);
  const nodes = visibility.whole
    ? report.nodes
    : narrowList(
        report.nodes,
        (node) => visibility.levelOf(node.id) && projectNode(node, linksOf(node), visibility, index),
      );
  const edges = visibility.whole
    ? report.edges
    : projectEdges(
        nodes.flatMap(({ id }) => index.edgesFrom(id)),
        bridges,
        visibility,
      );
  const lists = {
    nodes,
    edges: sameItems(edges, report.edges) ? report.edges : edges,
    causes: sameItems(causes, report.causes) ? report.causes : causes,
    findings: narrowList(report.findings, (finding) => projectFinding(finding, visibility, index)),
    blindSpots: keepIf(report.blindSpots, ({ namespace }) => !namespace || visibility.knowsNamespace(namespace)),
  };
  const unchanged = Object.entries(lists).every(([name, list]) => list === report[name as keyof typeof lists]);
  return unchanged ? report : { schemaVersion: report.schemaVersion, observedAt: report.observedAt, ...lists };
}

import type { NodeId } from '@/lib/kube/ref';
import { nodesById, wiringOf } from '@/lib/report/chains';
import { EDGE_NAMES } from '@/lib/report/edge-words';
import { edgeKey, findingKey, type Report } from '@/lib/report/report';
import { FindingCard } from '../findings/finding-card';
import { NodeRow } from '../ui/node-row';
import { PagedList } from '../ui/paged-list';
import { Section } from './section';

export function FindingsSection({ report, id }: { report: Report; id: NodeId }) {
  const findings = report.findings.filter((finding) => finding.nodes.includes(id));
  if (findings.length === 0) return null;
  return (
    <Section title="Findings" count={findings.length}>
      <PagedList items={findings} first={3} className="space-y-2">
        {(finding) => (
          <li key={findingKey(finding)}>
            <FindingCard finding={finding} />
          </li>
        )}
      </PagedList>
    </Section>
  );
}

/** Every edge of a node, also those that the canvas leaves out. */
export function EdgeSections({ report, id }: { report: Report; id: NodeId }) {
  const [wiring, nodes] = [wiringOf(report.edges), nodesById(report.nodes)];
  const sides = [
    { title: 'Needs', edges: wiring.needs(id), end: 'to' },
    { title: 'Needed by', edges: wiring.neededBy(id), end: 'from' },
  ] as const;
  return sides.map(
    ({ title, edges, end }) =>
      edges.length > 0 && (
        <Section key={title} title={title} count={edges.length} open={false}>
          <PagedList items={edges} first={12} label={title} className="space-y-1.5">
            {(edge) => (
              <li key={edgeKey(edge)}>
                <NodeRow id={edge[end]} state={nodes.get(edge[end])?.state} />
                <p className="text-xs wrap-anywhere text-muted">
                  as {EDGE_NAMES[edge.type]}
                  {edge.blocking && `, blocking${edge.reason ? `: ${edge.reason}` : ''}`}
                  {edge.weak && ', with no effect on the order'}
                </p>
              </li>
            )}
          </PagedList>
        </Section>
      ),
  );
}

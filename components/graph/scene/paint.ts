import { causesByMember, nodesById } from '@/lib/report/chains';
import type { Report } from '@/lib/report/report';
import { findingMarks } from '../../findings/finding-marks';
import { countHealth } from '@/lib/report/state-counts';
import type { Card, Plan, Scene } from './scene';

/** Puts the present status on a plan's cards. */
export function paint({ nodes, folds, edges, note }: Plan, report: Report): Scene {
  const byId = nodesById(report.nodes);
  const causes = causesByMember(report.causes);
  const marks = findingMarks(report.findings);
  const cards: Card[] = nodes.flatMap((id) => {
    const node = byId.get(id);
    return node ? { id, node, outlook: causes.get(id)?.outlook, findings: marks.get(id) } : [];
  });
  for (const { members, ...fold } of folds) {
    cards.push({
      ...fold,
      total: members.length,
      counts: countHealth(members.map((id) => byId.get(id)).filter((node) => node !== undefined)),
      causes: members.filter((id) => causes.get(id)?.nodes[0] === id).length,
    });
  }
  return { cards, edges, note };
}

import type { NodeId } from '@/lib/kube/ref';
import { perObject } from '@/lib/base/collections';
import { SEVERITIES, type Finding, type Severity } from '@/lib/report/report';

export interface FindingMark {
  readonly count: number;
  /** The worst. */
  readonly severity: Severity;
}

/** A finding marks the object to edit, which it lists first. */
export const findingMarks = perObject((findings: readonly Finding[]): ReadonlyMap<NodeId, FindingMark> => {
  const marks = new Map<NodeId, FindingMark>();
  for (const { nodes, severity } of findings) {
    const id = nodes[0] ?? '';
    const before = marks.get(id);
    const worst = SEVERITIES.find((each) => each === severity || each === before?.severity) ?? severity;
    marks.set(id, { count: (before?.count ?? 0) + 1, severity: worst });
  }
  return marks;
});

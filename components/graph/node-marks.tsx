import { Lock, ShieldAlert } from 'lucide-react';
import { counted } from '@/lib/base/format';
import type { ReportNode } from '@/lib/report/report';
import type { FindingMark } from '../findings/finding-marks';
import { FlappingBadge } from '../timeline/flapping-badge';
import { Badge } from '../ui/badge';
import { SEVERITY_LOOKS } from '../ui/looks';

interface NodeMarksProps {
  node: ReportNode;
  findings?: FindingMark;
  flaps?: number;
}

/** What is worth knowing about a node beside its state. */
export function NodeMarks({ node, findings, flaps }: NodeMarksProps) {
  return (
    <>
      {node.restricted && <Badge tone="neutral" icon={Lock} word="Restricted" quiet />}
      {node.atRisk?.length ? <Badge tone="warning" icon={ShieldAlert} word="At risk" quiet /> : null}
      {findings && <Badge {...SEVERITY_LOOKS[findings.severity]} word={counted(findings.count, 'finding')} quiet />}
      {flaps !== undefined && <FlappingBadge count={flaps} quiet />}
    </>
  );
}

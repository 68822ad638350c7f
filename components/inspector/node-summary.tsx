import { Crosshair } from 'lucide-react';
import type { ReportNode } from '@/lib/report/report';
import { focusOn } from '../dashboard/navigate';
import { NodeMarks } from '../graph/node-marks';
import { StateBadge } from '../ui/badge';
import { Button } from '../ui/button';
import { FileLine } from '../ui/file-line';
import { SentenceText } from '../ui/sentence-text';
import { Age } from '../ui/time';

export function NodeSummary({ node, flaps }: { node: ReportNode; flaps?: number }) {
  return (
    <div className="space-y-2.5 px-4 pb-3.5">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <StateBadge state={node.state} />
        {node.since && (
          <span className="text-xs text-muted">
            for <Age since={node.since} />
          </span>
        )}
        <NodeMarks node={node} flaps={flaps} />
        <Button
          size="small"
          icon={Crosshair}
          className="ml-auto"
          title="All that it needs, and all that needs it"
          onClick={() => focusOn(node.id)}
        >
          Focus
        </Button>
      </div>
      {node.message && (
        <p>
          <SentenceText sentence={node.messageParts ?? [node.message]} />
        </p>
      )}
      {node.location && <FileLine location={node.location} />}
    </div>
  );
}

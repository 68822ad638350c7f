import { SearchX, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { kindAndNamespace } from '@/lib/base/format';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import { nodesById } from '@/lib/report/chains';
import type { Report, ReportNode } from '@/lib/report/report';
import { selectNode } from '../dashboard/navigate';
import { IconButton } from '../ui/button';
import { CodeBlock } from '../ui/code-block';
import { CopyButton } from '../ui/copy-button';
import { EmptyState } from '../ui/empty-state';
import { isTyping } from '../ui/keys';
import { Loading } from '../ui/loading';
import { DetailSections } from './detail-sections';
import { HoldupSections } from './holdup-sections';
import { NodeSummary } from './node-summary';
import { RevisionSection } from './revision-section';
import { Section } from './section';
import { EdgeSections, FindingsSection } from './wiring-sections';

interface InspectorProps {
  cluster: string;
  id: NodeId;
  /** Absent while it is on its way. */
  report?: Report;
  past: boolean;
  flaps?: number;
}

const close = () => selectNode(undefined);

export function Inspector(props: InspectorProps) {
  const { id, report } = props;
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  const ref = parseId(id);
  const node = report && nodesById(report.nodes).get(id);

  // The focus follows the selection, and goes back where it came from.
  useEffect(() => {
    const active = document.activeElement;
    if (active !== document.body && !panel.current?.contains(active)) opener.current = active;
    panel.current?.focus({ preventScroll: true });
  }, [id]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => event.key === 'Escape' && !isTyping(event) && close();
    addEventListener('keydown', onKeyDown);
    return () => {
      removeEventListener('keydown', onKeyDown);
      const lost = document.activeElement === document.body;
      if (lost && opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
    };
  }, []);

  return (
    <aside ref={panel} tabIndex={-1} aria-label="Inspector" className="flex size-full flex-col bg-surface outline-none">
      <div className="flex items-start py-3 pr-2 pl-4">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p className="text-xs text-muted">{kindAndNamespace(ref)}</p>
          <h2 className="text-lg leading-6 font-semibold tracking-tight">{ref.name || id}</h2>
        </div>
        <CopyButton text={id} label="Copy id" iconOnly />
        <IconButton icon={X} label="Close inspector" onClick={close} />
      </div>
      <div key={id} className="relative min-h-0 flex-1 overflow-y-auto">
        {!report && <Loading what="Loading" />}
        {report && node && <Body {...props} report={report} node={node} />}
        {report && !node && (
          <EmptyState icon={SearchX} title="Not in the graph">
            <p>It may be gone, out of your sight, or a healthy object that only its owner’s inventory lists.</p>
          </EmptyState>
        )}
      </div>
    </aside>
  );
}

function Body({ cluster, id, report, node, past, flaps }: InspectorProps & { report: Report; node: ReportNode }) {
  return (
    <>
      <NodeSummary node={node} flaps={flaps} />
      {node.rbacRule && (
        <Section title="RBAC rule to add">
          <p className="mb-1.5 text-xs text-muted">Holdup may not read this kind. Add this to its role.</p>
          <CodeBlock code={node.rbacRule} label="RBAC rule" />
        </Section>
      )}
      <HoldupSections report={report} node={node} />
      <FindingsSection report={report} id={id} />
      {past && <RevisionSection revision={{ applied: node.revision, available: node.availableRevision }} />}
      {!past && !node.restricted && <DetailSections cluster={cluster} report={report} node={node} />}
      <EdgeSections report={report} id={id} />
      {past && (
        <p className="border-t p-4 text-xs text-muted">Conditions, events and YAML are not recorded for the past.</p>
      )}
    </>
  );
}

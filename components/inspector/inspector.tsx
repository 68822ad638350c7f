import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { kindAndNamespace } from '@/lib/base/format';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import { nodesById } from '@/lib/report/chains';
import type { Report, ReportNode } from '@/lib/report/report';
import { selectNode } from '../dashboard/navigate';
import { Badge } from '../ui/badge';
import { IconButton } from '../ui/button';
import { CodeBlock } from '../ui/code-block';
import { CopyButton } from '../ui/copy-button';
import { isTyping } from '../ui/keys';
import { Loading } from '../ui/loading';
import { STALE_LOOK } from '../ui/looks';
import { useKeptScroll } from '../ui/use-kept-scroll';
import { RememberedFor } from '../ui/use-remembered';
import { useSteadyList } from '../ui/use-steady-list';
import { DetailSections } from './detail-sections';
import { HoldupSections } from './holdup-sections';
import { NodeSummary } from './node-summary';
import { RevisionSection } from './revision-section';
import { NotInGraph } from './not-in-graph';
import { Section } from './section';
import { EdgeSections, FindingsSection } from './wiring-sections';

interface InspectorProps {
  cluster: string;
  id: NodeId;
  /** Absent while it is on its way. */
  report?: Report;
  past: boolean;
  /** Nothing newer is coming for now. */
  stale: boolean;
  flaps?: number;
}

const close = () => selectNode(undefined);

export function Inspector(props: InspectorProps) {
  const { id, report, stale } = props;
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  const ref = parseId(id);
  const present = report && nodesById(report.nodes).get(id);
  // A workload leaves the graph when it recovers, and must not take the panel from under the pointer.
  const [node] = useSteadyList(present ? [present] : [], () => id).items;

  useKeptScroll(panel, 'inspector', id);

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
    <aside
      ref={panel}
      tabIndex={-1}
      aria-label="Inspector"
      className="absolute inset-0 scroll-pt-18 overflow-y-auto bg-surface outline-none"
    >
      <div className="sticky top-0 z-10 flex items-start bg-surface py-3 pr-2 pl-4 short:py-1.5">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p className="text-xs text-muted">{kindAndNamespace(ref)}</p>
          <h2 className="text-lg leading-6 font-semibold tracking-tight">{ref.name || id}</h2>
        </div>
        {stale && (
          <span className="m-1.25 flex">
            <Badge {...STALE_LOOK} />
          </span>
        )}
        <CopyButton text={id} label="Copy id" iconOnly />
        <IconButton icon={X} label="Close inspector" onClick={close} />
      </div>
      <RememberedFor key={id} value={id}>
        {!report && <Loading what="Loading" />}
        {report && node && <Body {...props} report={report} node={node} gone={!present} />}
        {report && !node && <NotInGraph />}
      </RememberedFor>
    </aside>
  );
}

interface BodyProps extends InspectorProps {
  report: Report;
  node: ReportNode;
  gone: boolean;
}

function Body({ cluster, id, report, node, past, gone, flaps }: BodyProps) {
  return (
    <>
      <NodeSummary node={node} gone={gone} flaps={flaps} />
      {node.rbacRule && (
        <Section title="RBAC rule to add">
          <p className="mb-1.5 text-xs text-muted">Holdup is not allowed to read this kind. Add this to its role.</p>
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

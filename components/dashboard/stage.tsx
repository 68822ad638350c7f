import { SearchX } from 'lucide-react';
import type { NodeId } from '@/lib/kube/ref';
import { FindingsView } from '../findings/findings-view';
import { Canvas } from '../graph/canvas';
import { HistoryView } from '../history/history-view';
import { OrderView } from '../order/order-view';
import { TableView } from '../table/table-view';
import { EmptyState } from '../ui/empty-state';
import { Loading } from '../ui/loading';
import { selectNode, showCausesAt } from './navigate';
import type { Shown } from './use-shown';
import { FILTERED_VIEWS, intentOf, type ViewState } from './view-state';

interface StageProps {
  cluster: string;
  shown: Shown;
  state: ViewState;
  flapping: ReadonlyMap<NodeId, number>;
}

/** The middle of the screen: whichever view is chosen. */
export function Stage({ cluster, shown: { report, matched, digest, scene }, state, flapping }: StageProps) {
  const { view, node: selected, filtered } = state;
  if (view === 'history') return <HistoryView cluster={cluster} onOpen={showCausesAt} />;
  // A path that does not build is a finding even where there is no object.
  if (report?.nodes.length === 0 && view !== 'findings') return <NothingMatches filtered={false} />;
  if (report && filtered && matched.length === 0 && FILTERED_VIEWS.includes(view)) return <NothingMatches filtered />;
  if (scene) {
    const chains = view === 'causes' && Boolean(digest?.causes);
    return (
      <Canvas
        scene={scene}
        intent={`${chains} ${intentOf(state)}`}
        packing={chains ? 'column' : 'rows'}
        selected={selected}
        focus={state.focus}
        flapping={flapping}
        fileName={`holdup-${cluster}-${view}`}
      />
    );
  }
  if (!report) return <Loading what="Loading" />;
  if (view === 'table') return <TableView report={report} nodes={matched} selected={selected} flapping={flapping} />;
  if (view === 'order') return <OrderView report={report} selected={selected} onSelect={selectNode} />;
  return <FindingsView findings={report.findings} matched={filtered ? matched : undefined} />;
}

function NothingMatches({ filtered }: { filtered: boolean }) {
  return (
    <EmptyState icon={SearchX} title="Nothing matches">
      <p>
        {filtered
          ? 'No object passes all of these filters.'
          : 'There is no Kustomization, HelmRelease or source in sight. Objects appear here as soon as there are any.'}
      </p>
    </EmptyState>
  );
}

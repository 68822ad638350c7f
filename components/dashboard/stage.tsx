import { SearchX } from 'lucide-react';
import type { NodeId } from '@/lib/kube/ref';
import { nodesById } from '@/lib/report/chains';
import { FindingsView } from '../findings/findings-view';
import { Canvas } from '../graph/canvas';
import { HistoryView } from '../history/history-view';
import { NotInGraph } from '../inspector/not-in-graph';
import { OrderView } from '../order/order-view';
import { CommitPage } from '../rollout/commit-page';
import { TableView } from '../table/table-view';
import { EmptyState } from '../ui/empty-state';
import { Loading } from '../ui/loading';
import { selectNode, showCausesAt } from './navigate';
import type { Shown } from './use-shown';
import { intentOf, isFirstView, type ViewState } from './view-state';

interface StageProps {
  cluster: string;
  shown: Shown;
  state: ViewState;
  flapping: ReadonlyMap<NodeId, number>;
  hasHistory: boolean;
  stale: boolean;
}

/** The middle of the screen: whichever view is chosen. */
export function Stage({ cluster, shown, state, flapping, hasHistory, stale }: StageProps) {
  const { report, causes, matched, plan, scene } = shown;
  const { view, node: selected, focus, revision, filtered, opened } = state;
  const intent = intentOf(state);
  if (view === 'history') return <HistoryView cluster={cluster} onOpen={showCausesAt} />;
  if (revision) return <CommitPage key={revision} {...{ cluster, revision, report, hasHistory, stale }} />;
  // A path that does not build is a finding even where there is no object.
  if (report?.nodes.length === 0 && view !== 'findings') return <NothingMatches filtered={false} />;
  const noMatch = report && filtered && matched.length === 0 && <NothingMatches filtered />;
  if (focus && report && !nodesById(report.nodes).has(focus)) return <NotInGraph />;
  if (scene) {
    return (
      <Canvas
        {...{ scene, plan, intent, opened, selected, focus, flapping }}
        report={report && causes && { ...report, causes: causes.standing }}
        first={shown.firstPicture}
        isFirstView={isFirstView(state)}
        fileName={`holdup-${cluster}-${view}`}
        empty={noMatch || undefined}
      />
    );
  }
  if (!report) return <Loading what="Loading" />;
  if (view === 'table')
    return <TableView {...{ report, selected, flapping, intent }} nodes={matched} empty={noMatch} />;
  if (view === 'order') return <OrderView report={report} selected={selected} onSelect={selectNode} />;
  return noMatch || <FindingsView report={report} matched={filtered ? matched : undefined} />;
}

function NothingMatches({ filtered }: { filtered: boolean }) {
  return (
    <EmptyState icon={SearchX} title={filtered ? 'Nothing matches' : 'Nothing to show'}>
      <p>
        {filtered
          ? 'No object passes all of these filters.'
          : 'No Kustomization, HelmRelease or source is visible. Objects appear here as soon as there are any.'}
      </p>
    </EmptyState>
  );
}

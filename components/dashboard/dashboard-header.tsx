import type { ClusterView } from '@/lib/api/cluster-view';
import type { Identity } from '@/lib/api/identity';
import type { NodeId } from '@/lib/kube/ref';
import { causesByMember, nodesById } from '@/lib/report/chains';
import { EmbedButton } from '../embed/embed-button';
import { sliceOf } from '../filters/filters';
import { Search } from '../search/search';
import { ShareButton } from '../share/share-button';
import { ConnectionBadge } from './connection-badge';
import { focusOn, selectNode } from './navigate';
import { TopBar } from './top-bar';
import type { Shown } from './use-shown';
import type { ViewState } from './view-state';
import { ViewTabs } from './view-tabs';

interface DashboardHeaderProps {
  live: ClusterView;
  shown: Shown;
  state: ViewState;
  identity?: Identity;
}

export function DashboardHeader({ live, shown: { report, digest, scene }, state, identity }: DashboardHeaderProps) {
  const { cluster, origin, connection } = live;
  const slice = state.filtered ? sliceOf(state.filters) : undefined;
  const subject = state.node ?? state.focus;
  const cause = subject && report ? causesByMember(report.causes).get(subject) : undefined;

  /** A node that this view cannot show gets a view of its own. */
  function show(id: NodeId) {
    const inChain =
      report && (nodesById(report.nodes).get(id)?.state === 'blocked' || causesByMember(report.causes).has(id));
    const drawn = scene?.cards.some((card) => card.id === id);
    const elsewhere = state.view === 'focus' || (state.view === 'causes' && !drawn && !inChain);
    if (elsewhere) focusOn(id);
    else selectNode(id);
  }

  return (
    <TopBar
      identity={identity}
      subject={
        <>
          <span className="truncate font-medium" title={cluster}>
            {cluster}
          </span>
          <ConnectionBadge origin={origin} connection={connection} />
        </>
      }
      tabs={<ViewTabs state={state} digest={digest} hasHistory={connection.state !== 'fixed'} />}
      actions={
        digest && (
          <>
            <Search nodes={report?.nodes} onPick={show} />
            <span className="contents max-sm:*:[button]:hidden">
              <EmbedButton cluster={cluster} slice={slice} />
            </span>
            <ShareButton
              cluster={cluster}
              nodes={cause?.nodes ?? (subject ? [subject] : undefined)}
              slice={slice}
              at={state.at}
            />
          </>
        )
      }
    />
  );
}

import { useMemo } from 'react';
import type { NodeId } from '@/lib/kube/ref';
import {
  causesByMember,
  chainsOf,
  longestChain,
  nodesById,
  waitersOf,
  wiringOf,
  type Chain,
} from '@/lib/report/chains';
import { causeId, type Cause, type Report, type ReportNode } from '@/lib/report/report';
import { reachable } from '@/lib/base/traverse';
import { briefOf } from '../causes/cause-brief';
import { CauseDetails } from '../causes/cause-details';
import { ChainList } from '../causes/chain-list';
import { CopyChain } from '../causes/copy-chain';
import { OutlookBadge } from '../ui/badge';
import { NodeRow } from '../ui/node-row';
import { PagedList } from '../ui/paged-list';
import { SentenceText } from '../ui/sentence-text';
import { Section } from './section';

/** What holds a node up, what it holds up, and what is at risk. */
export function HoldupSections({ report, node }: { report: Report; node: ReportNode }) {
  const causes = causesByMember(report.causes);
  const own = causes.get(node.id);
  const chains = own?.nodes.length === 1 ? [longestChain(report, own)] : chainsOf(report, node.id);
  const { edges } = report;
  const held = useMemo(() => {
    const wiring = wiringOf(edges);
    return [...reachable([node.id], (id) => waitersOf(wiring, id))].slice(1);
  }, [edges, node.id]);

  return (
    <>
      {chains.map((chain, index) => {
        const cause = causes.get(chain.at(-1)?.node.id ?? '');
        return cause && <CauseSection key={causeId(cause)} cause={cause} chain={chain} open={index < 3} />;
      })}
      <NodesSection title="Holds up" ids={held} report={report} />
      <NodesSection title="Puts at risk" ids={own?.atRisk ?? []} report={report} />
      <NodesSection title="At risk from" ids={node.atRisk ?? []} report={report} />
    </>
  );
}

function CauseSection({ cause, chain, open }: { cause: Cause; chain: Chain; open: boolean }) {
  return (
    <Section title={`Cause: ${chain.at(-1)?.node.name}`} open={open}>
      <div className="space-y-3">
        <div className="flex items-center justify-between">
          <OutlookBadge outlook={cause.outlook} unconfirmed={cause.unconfirmed} />
          <CopyChain cause={cause} chain={chain} />
        </div>
        <p>
          <SentenceText sentence={cause.parts.summary} />
        </p>
        {chain[0]?.edge && (
          <div className="rounded-lg border p-3">
            <ChainList chain={chain} />
          </div>
        )}
        <CauseDetails cause={briefOf(cause)} />
      </div>
    </Section>
  );
}

function NodesSection({ title, ids, report }: { title: string; ids: readonly NodeId[]; report: Report }) {
  if (ids.length === 0) return null;
  const nodes = nodesById(report.nodes);
  return (
    <Section title={title} count={ids.length}>
      <PagedList items={ids} first={6} label={title} className="space-y-1.5">
        {(id) => (
          <li key={id}>
            <NodeRow id={id} state={nodes.get(id)?.state} plain={!nodes.has(id)} />
          </li>
        )}
      </PagedList>
    </Section>
  );
}

import { SECOND } from '@/lib/base/duration';
import { causeId, type Cause, type Report } from '@/lib/report/report';
import { rolloutsUnderWay } from '@/lib/report/rollouts/normal-work';
import type { RolloutStatus } from '@/lib/report/rollouts/rollout-status';
import { rolloutPatch } from '../dashboard/navigate';
import { RolloutBar } from '../rollout/rollout-bar';
import { RolloutSentence } from '../rollout/rollout-sentence';
import { useEarlierRollouts } from '../rollout/use-earlier-rollouts';
import { Disclosure } from '../ui/disclosure';
import { PagedList } from '../ui/paged-list';
import { SentenceText } from '../ui/sentence-text';
import { UrlLink } from '../ui/url-link';
import { useSampled } from '../ui/use-sampled';
import { useLingering, useSteadyList } from '../ui/use-steady-list';

/** Judging a rollout walks the whole graph, so a larger one is judged less often. */
const NODES_A_SECOND = 2000;

interface NormalWorkProps {
  cluster: string;
  report: Report;
  waits: readonly Cause[];
  /** False for the past and for stale data, which get no estimate. */
  current: boolean;
}

const revisionOf = ({ revision }: RolloutStatus) => revision;

/** One line for each revision on its way, with the waits that come and go folded beneath. */
export function NormalWork({ cluster, report, waits, current }: NormalWorkProps) {
  const sampled = useSampled(report, SECOND * Math.ceil((report.nodes.length + 1) / NODES_A_SECOND));
  const rollouts = useSteadyList(rolloutsUnderWay(current ? sampled : report), revisionOf);
  const { tookMs } = useEarlierRollouts(cluster, current && rollouts.items.length > 0);
  if (!useLingering(rollouts.items.length + waits.length > 0)) return null;
  return (
    <section aria-label="Normal work" className="divide-y rounded-lg border bg-surface shadow-card">
      {rollouts.items.map((rollout) => (
        <UrlLink
          key={rollout.revision}
          patch={rolloutPatch(rollout.revision)}
          data-gone={rollouts.gone.has(rollout) || undefined}
          className="block space-y-2 px-3 pt-2.5 pb-3 first:rounded-t-lg hover:bg-subtle"
        >
          <span className="block font-medium tracking-tight">
            <RolloutSentence rollout={rollout} tookMs={current ? tookMs : undefined} />
          </span>
          <RolloutBar {...rollout} />
        </UrlLink>
      ))}
      <Disclosure title="Temporary waits" count={waits.length} className="px-3 py-1">
        <PagedList items={waits} first={8} label="Temporary waits" className="space-y-2 text-xs leading-4.5">
          {(wait) => (
            <li key={causeId(wait)}>
              <SentenceText sentence={wait.parts.summary} />
            </li>
          )}
        </PagedList>
        {waits.length === 0 && <p className="text-xs text-muted">None just now.</p>}
      </Disclosure>
    </section>
  );
}

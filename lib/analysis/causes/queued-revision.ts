import { spokenTime } from '../../base/duration';
import { quote, say, type Sentence } from '../../base/sentence';
import { reachable } from '../../base/traverse';
import { briefRevision } from '../../flux/revision';
import { fullName } from '../../report/words';
import { untriedChange } from '../graph/due';
import { type FluxNode, isFluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { stoppedControllerOf } from '../index/controllers';
import { timeoutOf } from '../index/grace-periods';
import { evidence, type Explanation } from '../words/explanation';

/** What an applier has been given since its present wait began. Flux lets the wait run out first. */
function queuedBehindWait(applier: FluxNode): Sentence | undefined {
  const { flux, progress, offered = '' } = applier;
  const change = progress?.atWork && progress.checkingHealth ? untriedChange(applier) : undefined;
  const [source] = flux.sources;
  if (change === 'revision' && source)
    return [quote(source.id, `Revision ${briefRevision(offered)}`, 'A new revision')];
  return change && say`A change to its spec`;
}

/** A fix that has been pushed already must not be asked for again. Holdup cannot tell whether it is the fix. */
export function withQueuedRevision(graph: ResolvedGraph, explanation: Explanation, node: ResolvedNode): Explanation {
  if (explanation.outlook !== 'needs-action') return explanation;
  for (const applier of reachable<ResolvedNode>([node], ({ owner }) => (owner ? [owner] : []))) {
    const queued =
      isFluxNode(applier) && (applier === node || applier.state === 'blocked') && queuedBehindWait(applier);
    // With its controller down, no check is running and none will time out.
    if (!queued || stoppedControllerOf(graph.index, applier.flux)) continue;
    const until = timeoutOf(applier.flux);
    const when = until === undefined ? '' : `, by ${spokenTime(until)}`;
    return {
      ...explanation,
      evidence: [
        evidence(
          'analysis',
          applier,
          say`${queued} has arrived, and is queued behind the running health check of ${fullName(applier)}`,
        ),
        ...(explanation.evidence ?? []),
      ],
      fix: [
        {
          text: say`${queued} is applied when the health check of ${fullName(applier)} times out${when}. If that is the fix, wait for it. Otherwise:`,
        },
        ...explanation.fix,
      ],
      next: { event: 'timeout', at: until },
    };
  }
  return explanation;
}

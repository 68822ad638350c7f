import { ExternalLink, History } from 'lucide-react';
import type { Rollout } from '@/lib/api/history';
import { counted } from '@/lib/base/format';
import { formatDuration } from '@/lib/base/format-duration';
import { parseRevision, shortCommit } from '@/lib/flux/revision';
import { progressWords } from '@/lib/render/rollout-words';
import type { RolloutStatus } from '@/lib/report/rollouts/rollout-status';
import { rolloutPatch } from '../dashboard/navigate';
import { Badge } from '../ui/badge';
import { buttonClass } from '../ui/button';
import { STALE_LOOK, type Look } from '../ui/looks';
import { Age, Moment } from '../ui/time';
import { UrlLink } from '../ui/url-link';
import { RolloutBar } from './rollout-bar';
import { ROLLOUT_LOOKS } from './rollout-looks';
import { RolloutSentence } from './rollout-sentence';

const REPLACED_LOOK: Look = { tone: 'neutral', icon: History, word: 'Replaced' };

interface CommitHeadingProps {
  rollout: RolloutStatus;
  /** Its rollout in the history. */
  recorded?: Rollout;
  replacedBy?: string;
  /** How many objects applied it last. */
  stillOn: number;
  /** Nothing in the cluster has it. */
  unfetched: boolean;
  /** Nothing newer is coming for now. */
  old: boolean;
  tookMs: readonly number[];
}

export function CommitHeading({ rollout, recorded, replacedBy, stillOn, unfetched, old, tookMs }: CommitHeadingProps) {
  const { state, url, problem, fetchedAt, total } = rollout;
  const revision = (unfetched && recorded?.revision) || rollout.revision;
  const { ref } = parseRevision(revision);
  return (
    <section aria-label="Commit" className="space-y-2 rounded-lg border bg-surface p-4 shadow-card">
      <div className="flex min-h-7 flex-wrap items-center gap-2 text-xs text-muted">
        <Badge {...(replacedBy ? REPLACED_LOOK : ROLLOUT_LOOKS[state])} />
        {old && <Badge {...STALE_LOOK} />}
        {ref && <span className="wrap-anywhere">{ref}</span>}
        {url && (
          <a href={url} target="_blank" rel="noreferrer" className={`${buttonClass({ size: 'small' })} ml-auto`}>
            Open the commit <ExternalLink className="size-3" aria-hidden />
          </a>
        )}
      </div>
      <h2 className="text-xl font-semibold tracking-tight wrap-anywhere">
        {replacedBy ? (
          <>
            {shortCommit(revision)} has been replaced by{' '}
            <UrlLink patch={rolloutPatch(replacedBy)} className="link">
              {shortCommit(replacedBy)}
            </UrlLink>
          </>
        ) : (
          <RolloutSentence rollout={rollout} tookMs={old ? undefined : tookMs} />
        )}
      </h2>
      {!replacedBy && !unfetched && total > 0 && <RolloutBar {...rollout} />}
      <p className="wrap-anywhere text-muted">
        {state === 'on-its-way' && !replacedBy && `Live on ${progressWords(rollout)}. `}
        {problem && `${problem} `}
        {recorded && recorded.outcome !== 'running' && (state === 'live' || replacedBy) ? (
          <RecordedRollout {...recorded} />
        ) : (
          fetchedAt && (
            <>
              Fetched <Age since={fetchedAt} /> ago.
            </>
          )
        )}
        {replacedBy &&
          stillOn > 0 &&
          ` ${counted(stillOn, 'object has', 'objects have')} not applied the newer commit yet.`}
        {replacedBy && ' A later commit on the same branch contains this one, unless the branch was rewritten.'}
        {unfetched &&
          !replacedBy &&
          'Flux may not have fetched it yet, it may be on another branch, or it may be older than the current revision of each source. In a checkout, holdup wait tells whether a later commit contains it.'}
      </p>
    </section>
  );
}

function RecordedRollout({ start, end, outcome }: Rollout) {
  const took = formatDuration(Date.parse(end) - Date.parse(start));
  return (
    <>
      Its rollout began on <Moment at={start} /> and {outcome === 'done' ? `took ${took}` : 'was not seen to finish'}.
    </>
  );
}

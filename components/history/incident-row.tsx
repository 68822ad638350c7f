import { type Incident, startedBy } from '@/lib/api/history';
import { formatCount, kindAndNamespace } from '@/lib/base/format';
import { formatDuration } from '@/lib/base/format-duration';
import { parseId } from '@/lib/flux/parse-id';
import { shortCommit } from '@/lib/flux/revision';
import { BlamedCommitText } from '../rollout/blamed-commit';
import { FlappingBadge } from '../timeline/flapping-badge';
import { Badge, OutlookBadge } from '../ui/badge';
import { OUTLOOK_LOOKS } from '../ui/looks';
import { Moment } from '../ui/time';
import type { ReactNode } from 'react';

export interface Opening {
  at: string;
  node: string;
}

interface IncidentRowProps {
  incident: Incident;
  now: string;
  flaps: number | undefined;
  onOpen: (opening: Opening) => void;
}

function Fact({ name, note, children }: { name: string; note?: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="eyebrow">{name}</dt>
      <dd className="text-xs leading-5 wrap-anywhere">
        {children}
        {note && <span className="block leading-4 text-muted">{note}</span>}
      </dd>
    </div>
  );
}

const PAST_WORDS = { 'needs-action': 'Needed action', deadlock: 'Was a deadlock', 'self-heals': 'Needed no action' };

const between = (from: string, to: string) => formatDuration(Date.parse(to) - Date.parse(from));

export function IncidentRow({ incident, now, flaps, onOpen }: IncidentRowProps) {
  const { nodes, summary, errors, outlook, startUnseen, end, endUnseen, mostHeld, worstAt, revision } = incident;
  const start = startedBy(incident);
  const commit = errors.find((error) => error.summary === summary)?.commit;
  const [node = ''] = nodes;
  const lasted = `${startUnseen ? 'at least ' : ''}${between(start, end ?? now)}`;
  // The history does not record whether an outlook was unconfirmed, so it must not promise that a cause will clear.
  const mayShowOutlook = outlook !== 'self-heals';
  return (
    <li
      data-incident={node}
      className="relative grid gap-x-6 gap-y-2 px-4 py-3 hover:bg-canvas @5xl:grid-cols-[minmax(0,1fr)_auto]"
    >
      <span
        data-tone={end ? 'neutral' : OUTLOOK_LOOKS[outlook].tone}
        className="absolute inset-y-3 left-0 w-0.75 rounded-r-full bg-tone-fill"
      />
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <h3 className="min-w-0 text-base font-semibold wrap-anywhere">
            <button
              type="button"
              title="Show the cluster when this was at its worst"
              className="text-left after:absolute after:inset-0 hover:link"
              onClick={() => onOpen({ at: worstAt, node })}
            >
              {parseId(node).name}
              {nodes.length > 1 && ` and ${formatCount(nodes.length - 1)} more`}
            </button>
          </h3>
          <span className="text-2xs text-muted">{kindAndNamespace(parseId(node))}</span>
          {end ? (
            <Badge {...OUTLOOK_LOOKS[outlook]} tone="neutral" word={PAST_WORDS[outlook]} />
          ) : (
            mayShowOutlook && <OutlookBadge outlook={outlook} />
          )}
          <FlappingBadge count={flaps} />
        </div>
        <p className="mt-0.5 wrap-anywhere text-muted">{summary}</p>
        {errors
          .filter((error) => error.summary !== summary)
          .map((error) => (
            <p key={error.summary} className="mt-1 border-l-2 pl-2 text-xs wrap-anywhere text-muted">
              <Moment at={error.at} />: {error.summary} {error.commit && <BlamedCommitText commit={error.commit} />}
            </p>
          ))}
      </div>
      <dl className="grid grid-cols-2 gap-x-4 gap-y-2 @2xl:grid-cols-[9rem_9rem_7.5rem_6rem]">
        <Fact name="Start" note={startUnseen && 'or earlier; Holdup was not watching'}>
          <Moment at={start} />
        </Fact>
        <Fact
          name="End"
          note={!end ? `${lasted} so far` : endUnseen ? 'or later; Holdup was not watching' : `after ${lasted}`}
        >
          {end ? <Moment at={end} /> : <span className="font-semibold">Ongoing</span>}
        </Fact>
        <Fact name="Caused by" note={!commit && revision ? `it was at ${shortCommit(revision)}` : undefined}>
          {commit ? <BlamedCommitText commit={commit} /> : <span className="text-muted">No commit found</span>}
        </Fact>
        <Fact name="Most held up">
          <span className="font-semibold tabular-nums">{formatCount(mostHeld)}</span>
        </Fact>
      </dl>
    </li>
  );
}

import { briefRevision } from '@/lib/flux/revision';
import type { Rollout, Waterfall } from '@/lib/api/history';
import { useHistory } from '../timeline/use-history';
import { Panel, PanelNote } from '../ui/panel';
import { setUrlParams, useUrlParams } from '../ui/use-url-params';
import type { Opening } from './incident-row';
import { WaterfallChart } from './waterfall-chart';

const REFRESH_MS = 10_000;
const STARTED: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
};
const OUTCOME_WORDS = { done: '', running: 'still running', unfinished: 'not finished' };

const keyOf = ({ start, revision }: Rollout) => `${start}_${revision}`;

const labelOf = ({ bootstrap, revision, start, outcome }: Rollout) =>
  [
    new Date(start).toLocaleString('en-US', STARTED),
    `${bootstrap ? 'Bootstrap of ' : ''}${briefRevision(revision)}`,
    OUTCOME_WORDS[outcome],
  ]
    .filter(Boolean)
    .join(' · ');

interface RolloutsPanelProps {
  cluster: string;
  range: string;
  onOpen: (opening: Opening) => void;
}

export function RolloutsPanel({ cluster, range, onOpen }: RolloutsPanelProps) {
  const listed = useHistory<{ rollouts: Rollout[] }>(cluster, 'rollouts', { range }, REFRESH_MS);
  const rollouts = listed.data?.rollouts ?? [];
  const asked = useUrlParams().get('rollout');
  const chosen =
    rollouts.find((each) => keyOf(each) === asked) ?? rollouts.find(({ outcome }) => outcome === 'done') ?? rollouts[0];
  // `end` is in the query so that a rollout is read once more when it has ended.
  const query = chosen && { revision: chosen.revision, start: chosen.start, end: chosen.end };
  const drawn = useHistory<Waterfall>(cluster, 'waterfall', query, false);
  const error = listed.error ?? drawn.error;
  const waterfall = chosen && !error && drawn.data?.revision === chosen.revision ? drawn.data : undefined;

  const picker = chosen && (
    <select
      aria-label="Rollout"
      value={keyOf(chosen)}
      onChange={(event) => setUrlParams({ rollout: event.target.value })}
      className="h-7 w-full max-w-80 rounded-md border bg-surface px-1.5 text-xs font-medium shadow-card"
    >
      {rollouts.map((each) => (
        <option key={keyOf(each)} value={keyOf(each)}>
          {labelOf(each)}
        </option>
      ))}
    </select>
  );
  return (
    <Panel
      title="Where the time went"
      about="One bar for each object in a bootstrap or in the rollout of a revision."
      actions={picker}
    >
      {waterfall ? (
        <>
          <div className="px-4 pt-3 pb-4 wrap-anywhere">
            <p className="text-base font-medium">{waterfall.sentence}</p>
            {waterfall.advice && <p className="mt-0.5 text-muted">{waterfall.advice}</p>}
          </div>
          {waterfall.bars.length > 0 && (
            <WaterfallChart key={chosen && keyOf(chosen)} waterfall={waterfall} onOpen={onOpen} />
          )}
        </>
      ) : (
        <PanelNote>
          {error?.message ??
            (listed.data && !chosen
              ? 'No rollout began while Holdup was watching in this time.'
              : 'Reading the history…')}
        </PanelNote>
      )}
    </Panel>
  );
}

import { Download } from 'lucide-react';
import type { Incidents } from '@/lib/api/history';
import { incidentMarkdown } from '@/lib/api/incident-markdown';
import { counted } from '@/lib/base/format';
import { formatDuration } from '@/lib/base/format-duration';
import { RangeSelect } from '../timeline/range-select';
import { useFlapping } from '../timeline/use-flapping';
import { useHistory } from '../timeline/use-history';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { download } from '../ui/download';
import { Panel, PanelNote } from '../ui/panel';
import { Moment } from '../ui/time';
import { useFirst } from '../ui/use-first';
import { IncidentRow, type Opening } from './incident-row';

interface IncidentsPanelProps {
  cluster: string;
  range: string;
  onOpen: (opening: Opening) => void;
}

function Coverage({ answer: { from, gaps, omitted } }: { answer: Incidents }) {
  const unwatched = gaps.reduce((sum, gap) => sum + Date.parse(gap.to) - Date.parse(gap.from), 0);
  return (
    <>
      Since <Moment at={from} />, newest first.
      {gaps.length > 0 &&
        ` Holdup was not watching for ${formatDuration(unwatched)} of that, in ${counted(gaps.length, 'gap')}.`}
      {omitted > 0 && ` ${counted(omitted, 'older incident')} not listed.`}
    </>
  );
}

export function IncidentsPanel({ cluster, range, onOpen }: IncidentsPanelProps) {
  const { data, error } = useHistory<Incidents>(cluster, 'incidents', { range }, 10_000);
  const answer = error ? undefined : data;
  const flapping = useFlapping(cluster);
  const [shown, more] = useFirst(answer?.incidents ?? [], 6);
  const markdown = () => (answer ? incidentMarkdown(cluster, answer) : '');
  const actions = (
    <>
      {answer && (
        <>
          <CopyButton size="small" label="Copy as Markdown" text={markdown} />
          <Button size="small" icon={Download} onClick={() => download(`incidents-${cluster}.md`, markdown())}>
            Download
          </Button>
        </>
      )}
      <RangeSelect range={range} label="Period" />
    </>
  );
  return (
    <Panel title="Incidents" about={answer && <Coverage answer={answer} />} actions={actions}>
      {!answer && <PanelNote>{error?.message ?? 'Reading the history…'}</PanelNote>}
      {answer && shown.length === 0 && <PanelNote>No incident was recorded in this time.</PanelNote>}
      {answer && shown.length > 0 && (
        <ol className="divide-y">
          {shown.map((incident, index) => (
            <IncidentRow
              key={`${incident.start} ${incident.nodes[0]} ${incident.restricted ? index : ''}`}
              incident={incident}
              now={answer.to}
              flaps={flapping.get(incident.nodes[0] ?? '')}
              onOpen={onOpen}
            />
          ))}
        </ol>
      )}
      {more && <div className="border-t p-2">{more}</div>}
    </Panel>
  );
}

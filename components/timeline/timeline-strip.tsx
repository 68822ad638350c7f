'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { IconButton } from '../ui/button';
import { STATE_LOOKS } from '../ui/looks';
import { Moment } from '../ui/time';
import { RangeSelect } from './range-select';
import { Swatch } from './swatch';
import { HATCH, LAYERS } from './timeline-chart';
import { TimelineSlider } from './timeline-slider';
import { momentWords } from './timeline-words';
import { useScrubbing } from './use-scrubbing';
import { useTimeline } from './use-timeline';

interface TimelineStripProps {
  cluster: string;
  /** Undefined for the present. */
  at: string | undefined;
  onChange: (at: string | undefined) => void;
}

export function TimelineStrip({ cluster, at, onChange }: TimelineStripProps) {
  const { timeline, error, range } = useTimeline(cluster, at);
  const [scrubbed, scrubTo] = useScrubbing(at, onChange);
  const shown = scrubbed && !Number.isNaN(Date.parse(scrubbed)) ? scrubbed : undefined;
  const time = shown ? Date.parse(shown) : Infinity;
  const previous = timeline?.marks.findLast((mark) => Date.parse(mark.at) < time);
  const next = timeline?.marks.find((mark) => Date.parse(mark.at) > time);

  return (
    <section aria-label="Timeline" className="@container shrink-0 border-t bg-surface px-4 pt-1.5">
      <div className="mb-1 flex items-center gap-2 text-xs">
        <div className="-ml-2 flex">
          <IconButton
            size="small"
            icon={ChevronLeft}
            label="Previous event"
            disabled={!previous}
            onClick={() => onChange(previous?.at)}
          />
          <IconButton
            size="small"
            icon={ChevronRight}
            label="Next event"
            disabled={!shown}
            onClick={() => onChange(next?.at)}
          />
        </div>
        <p className="min-w-0 flex-1 truncate">
          <span className="font-semibold">{shown ? <Moment at={shown} /> : 'Now'}</span>
          <span aria-live="polite" className="ml-2 text-muted">
            {timeline && (shown ? momentWords(timeline, shown) : 'Drag to look back')}
          </span>
        </p>
        <ul aria-hidden className="mr-2 flex gap-3 text-2xs text-muted @max-4xl:hidden">
          {LAYERS.map((layer) => (
            <Swatch key={layer} tone={STATE_LOOKS[layer].tone}>
              {STATE_LOOKS[layer].word}
            </Swatch>
          ))}
          <Swatch look="scale-70 rotate-45 rounded-none bg-ink">Revision</Swatch>
          {Boolean(timeline?.gaps.length) && <Swatch look={`border ${HATCH}`}>Not watching</Swatch>}
        </ul>

        <RangeSelect range={range} label="Length of the timeline" />
      </div>
      {timeline ? (
        <TimelineSlider timeline={timeline} at={shown} onChange={scrubTo} />
      ) : (
        <p className="mb-5 h-8 truncate rounded-sm bg-canvas px-2 text-center text-xs leading-8 text-muted">
          {error?.message}
        </p>
      )}
    </section>
  );
}

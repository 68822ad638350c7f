import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useState } from 'react';
import { compareText } from '@/lib/base/collections';
import { formatCount } from '@/lib/base/format';
import { STATES, type ReportNode } from '@/lib/report/report';
import { setFilters } from '../dashboard/navigate';
import { StateBadge } from '../ui/badge';
import { MENU_ROW, Popover } from '../ui/popover';
import { useSteadyList } from '../ui/use-steady-list';
import { facetCounts, type Facet, type Filters } from './filters';

const TITLES: Record<Facet, string> = { state: 'State', kind: 'Kind', namespace: 'Namespace' };
const MOST_LISTED = 100;
const SEARCHABLE_ABOVE = 10;

interface FacetMenuProps {
  facet: Facet;
  filters: Filters;
  nodes: readonly ReportNode[];
}

export function FacetMenu(props: FacetMenuProps) {
  const [only, ...more] = props.filters[props.facet];
  const label = (
    <>
      <span className={clsx(only && 'text-muted')}>{TITLES[props.facet]}</span>
      {only && <span className="max-w-32 truncate">{more.length > 0 ? `${only} +${more.length}` : only}</span>}
      <ChevronDown className="-mr-0.5 size-3 text-muted" aria-hidden />
    </>
  );
  return (
    <Popover label={label} size="small" className={clsx(only && 'border-ink')}>
      <Options {...props} />
    </Popover>
  );
}

function Options({ facet, filters, nodes }: FacetMenuProps) {
  const [typed, setTyped] = useState('');
  const chosen = filters[facet];
  const counts = facetCounts(nodes, filters, facet);
  const stateOf = (value: string) => (facet === 'state' ? STATES.find((state) => state === value) : undefined);
  const rank = (value: string) => STATES.findIndex((state) => state === stateOf(value));
  const present = [...counts.keys()]
    .filter((value) => value.toLowerCase().includes(typed.trim().toLowerCase()))
    .sort((a, b) => rank(a) - rank(b) || compareText(a, b));
  const values = useSteadyList(present, String, { held: true, subject: typed }).items;
  const toggle = (value: string) =>
    setFilters({ [facet]: chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value] });

  return (
    <div role="group" aria-label={TITLES[facet]}>
      {counts.size > SEARCHABLE_ABOVE && (
        <input
          className="mb-1 field"
          aria-label={`Find a ${facet}`}
          placeholder={`Find a ${facet}`}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      <div className="max-h-[min(20rem,50dvh)] overflow-y-auto">
        {values.slice(0, MOST_LISTED).map((value) => {
          const state = stateOf(value);
          return (
            <label key={value} className={`${MENU_ROW} cursor-pointer`}>
              <input type="checkbox" checked={chosen.includes(value)} onChange={() => toggle(value)} />
              {state ? <StateBadge state={state} quiet /> : <span className="truncate">{value}</span>}
              <span className="ml-auto text-xs text-muted tabular-nums">{formatCount(counts.get(value) ?? 0)}</span>
            </label>
          );
        })}
      </div>
      <p className="px-2 py-1.5 text-xs text-muted empty:hidden">
        {values.length === 0 && 'Nothing matches.'}
        {values.length > MOST_LISTED && `Type to find ${formatCount(values.length - MOST_LISTED)} more.`}
      </p>
    </div>
  );
}

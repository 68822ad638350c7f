import type { Digest } from '@/lib/report/digest';
import { formatCount } from '@/lib/base/format';
import { UrlLink } from '../ui/url-link';
import { viewPatch } from './navigate';
import { VIEWS, type View, type ViewState } from './view-state';

const TITLES: Record<View, string> = {
  causes: 'Causes',
  graph: 'Graph',
  focus: 'Focus',
  table: 'Table',
  findings: 'Findings',
  order: 'Order',
  history: 'History',
};

export function ViewTabs({ state, digest, hasHistory }: { state: ViewState; digest?: Digest; hasHistory: boolean }) {
  const offered = (view: View) => view === state.view || (view === 'focus' ? false : view !== 'history' || hasHistory);
  const counts: Partial<Record<View, number>> = { causes: digest?.causes, findings: digest?.findings };
  return (
    <nav
      aria-label="Views"
      className="flex h-12 overflow-x-auto max-md:order-last max-md:-mx-2 max-md:h-10 max-md:w-screen"
    >
      {VIEWS.filter(offered).map((view) => (
        <UrlLink
          key={view}
          patch={view === 'focus' ? {} : viewPatch(view)}
          aria-current={view === state.view ? 'page' : undefined}
          className="relative flex items-center gap-1.5 px-2.5 font-medium text-muted -outline-offset-4 after:absolute after:inset-x-2.5 after:bottom-0 after:h-0.5 after:rounded-full hover:text-ink aria-[current]:text-ink aria-[current]:after:bg-ink max-sm:gap-1 max-sm:px-2 max-sm:text-xs max-sm:after:inset-x-2"
        >
          {TITLES[view]}{' '}
          {counts[view] ? (
            <span
              data-tone={view === 'causes' && digest?.needAction ? 'danger' : 'neutral'}
              className="min-w-4.5 rounded-full bg-tone-soft px-1.5 text-center text-2xs font-semibold text-tone tabular-nums"
            >
              {formatCount(counts[view])}
            </span>
          ) : null}
        </UrlLink>
      ))}
    </nav>
  );
}

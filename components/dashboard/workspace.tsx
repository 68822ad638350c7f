import clsx from 'clsx';
import type { Digest } from '@/lib/report/digest';
import type { Headline } from '@/lib/render/headline';
import { CausesPanel } from '../causes/causes-panel';
import { FilterBar } from '../filters/filter-bar';
import { GraphTools } from '../graph/graph-tools';
import { Inspector } from '../inspector/inspector';
import { useFlapping } from '../timeline/use-flapping';
import { usePhone } from '../ui/use-phone';
import { Stage } from './stage';
import type { Shown } from './use-shown';
import { FILTERED_VIEWS, type ViewState } from './view-state';

interface WorkspaceProps {
  cluster: string;
  shown: Shown;
  digest: Digest;
  words: Headline;
  hasHistory: boolean;
  state: ViewState;
}

/** The causes, the view and the inspector, side by side. Where they do not fit, the inspector takes the causes' place. */
export function Workspace({ cluster, shown, digest, words, hasHistory, state }: WorkspaceProps) {
  const { report, matched, scene, firstCauses } = shown;
  const { view, node: selected } = state;
  const flapping = useFlapping(cluster, state.at, hasHistory);
  const listsOnly = usePhone() && view === 'causes';
  const filterable = FILTERED_VIEWS.includes(view);
  return (
    <div className="grid min-h-0 flex-1 grid-cols-[auto_minmax(0,1fr)_auto] grid-rows-[auto_minmax(0,1fr)]">
      {view === 'causes' ? (
        <section
          aria-label="Summary"
          className={clsx(
            'relative overflow-y-auto bg-surface max-md:col-2 max-md:row-2 md:col-1 md:row-span-full md:w-84 md:border-r xl:w-100',
            selected && 'max-[87.5rem]:hidden',
          )}
        >
          <CausesPanel
            {...{ digest, words, report, firstCauses, selected }}
            matched={state.filtered ? matched : undefined}
          />
        </section>
      ) : null}
      {(view !== 'causes' || selected) && (
        <h1 className={clsx('sr-only', view === 'causes' && 'min-[87.5rem]:hidden')}>{words.title}</h1>
      )}
      {(filterable || view === 'focus') && (
        <div
          className={clsx(
            'col-2 row-1 flex min-h-11 items-center gap-1.5 border-b bg-surface px-3 py-1.5 max-md:overflow-x-auto max-md:*:shrink-0 md:flex-wrap',
            selected && 'max-md:hidden',
          )}
        >
          {filterable && <FilterBar filters={state.filters} nodes={report?.nodes} matched={matched.length} />}
          {scene && !listsOnly && (
            <GraphTools
              state={state}
              whole={view === 'graph' || (view === 'causes' && !digest.causes)}
              note={scene.note}
            />
          )}
        </div>
      )}
      <div
        className={clsx(
          'relative col-2 row-2 flex min-h-0 flex-col',
          (view === 'causes' || selected) && 'max-md:hidden',
        )}
      >
        {!listsOnly && <Stage cluster={cluster} shown={shown} state={state} flapping={flapping} />}
      </div>
      {selected && (
        <div className="row-span-full min-h-0 max-md:col-2 md:col-3 md:w-92 md:border-l 2xl:w-108">
          <Inspector
            cluster={cluster}
            id={selected}
            report={report}
            past={Boolean(state.at)}
            flaps={flapping.get(selected)}
          />
        </div>
      )}
    </div>
  );
}

import { Crosshair, FoldHorizontal } from 'lucide-react';
import { parseId } from '@/lib/flux/parse-id';
import { closeFolds, setFold } from '../dashboard/navigate';
import type { ViewState } from '../dashboard/view-state';
import { Button } from '../ui/button';
import { NodeLink } from '../ui/node-link';
import { FOLD_MODES } from './scene/grouping';

/** What the toolbar offers above a canvas. `whole` is set where it draws the whole graph. */
export function GraphTools({ state, whole, note }: { state: ViewState; whole: boolean; note?: string }) {
  return (
    <>
      {state.focus && (
        <p className="flex items-center gap-1.5 wrap-anywhere">
          <Crosshair className="size-3.5 shrink-0 text-muted" aria-hidden />
          <span className="text-muted">{parseId(state.focus).kind}</span> <NodeLink id={state.focus} />
        </p>
      )}
      <p className="ml-auto text-xs text-muted">{note}</p>
      {state.opened.size > 0 && (
        <Button size="small" variant="ghost" icon={FoldHorizontal} onClick={closeFolds}>
          Fold again
        </Button>
      )}
      {whole && (
        <label className="flex items-center gap-1.5 text-xs text-muted">
          Fold by
          <select
            className="h-7 rounded-md border bg-surface px-1.5 text-xs font-medium text-ink shadow-card"
            value={state.fold ?? ''}
            onChange={(event) => setFold(event.target.value)}
          >
            <option value="">automatic</option>
            {FOLD_MODES.map((mode) => (
              <option key={mode}>{mode}</option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

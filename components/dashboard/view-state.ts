import type { NodeId } from '@/lib/kube/ref';
import { isFiltered, type Filters } from '../filters/filters';
import { FOLD_MODES, type FoldMode } from '../graph/scene/grouping';
import type { Opened } from '../graph/scene/scene';

export const VIEWS = ['causes', 'graph', 'focus', 'rollout', 'table', 'findings', 'order', 'history'] as const;
export type View = (typeof VIEWS)[number];

export const FILTERED_VIEWS: readonly View[] = ['causes', 'graph', 'table', 'findings'];

/** What the URL says. A value that makes no sense reads as absent. */
export interface ViewState {
  readonly view: View;
  /** The selected node, which the inspector shows. */
  readonly node?: NodeId;
  /** The node that the focus view is drawn around. */
  readonly focus?: NodeId;
  /** The commit or tag that the rollout view is about. */
  readonly revision?: string;
  /** A past moment. The rollout view has none. */
  readonly at?: string;
  readonly filters: Filters;
  readonly filtered: boolean;
  readonly fold?: FoldMode;
  readonly opened: Opened;
}

export function parseViewState(params: URLSearchParams): ViewState {
  const one = (name: string) => params.get(name) || undefined;
  const view = VIEWS.find((each) => each === one('view')) ?? 'causes';
  const focus = view === 'focus' ? (one('focus') ?? one('node')) : undefined;
  const revision = view === 'rollout' ? one('revision')?.trim() || undefined : undefined;
  const at = revision ? NaN : Date.parse(one('at') ?? '');
  const filters: Filters = {
    state: params.getAll('state'),
    kind: params.getAll('kind'),
    namespace: params.getAll('namespace'),
    selector: one('selector') ?? '',
  };
  const opened = new Map<string, number>();
  for (const id of params.getAll('open')) opened.set(id, (opened.get(id) ?? 0) + 1);
  return {
    view: (view === 'focus' && !focus) || (view === 'rollout' && !revision) ? 'causes' : view,
    node: one('node'),
    focus,
    revision,
    at: Number.isNaN(at) ? undefined : new Date(at).toISOString(),
    filters,
    filtered: isFiltered(filters),
    fold: FOLD_MODES.find((mode) => mode === one('fold')),
    opened,
  };
}

/** Equal for two states that ask the canvas for the same picture. Selection and time do not count. */
export const intentOf = ({ view, focus, revision, filters, fold, opened }: ViewState): string =>
  JSON.stringify([view, focus, revision, filters, fold, [...opened]]);

/** The Causes view as it opens, which the server lays out. */
export const isFirstView = ({ view, node, at, opened }: ViewState): boolean =>
  view === 'causes' && !node && !at && opened.size === 0;

import type { NodeId } from '@/lib/kube/ref';
import type { Filters } from '../filters/filters';
import { setUrlParams, type UrlPatch } from '../ui/use-url-params';
import { parseViewState, type View } from './view-state';

/** What belongs to one picture, and means nothing in the next. */
const NEW_PICTURE = { open: undefined, camera: undefined };

const current = () => new URLSearchParams(location.search);

export const viewPatch = (view: View): UrlPatch => ({
  ...NEW_PICTURE,
  view: view === 'causes' ? undefined : view,
  focus: undefined,
});

export const selectNode = (node: NodeId | undefined): void =>
  setUrlParams({ node, focus: parseViewState(current()).focus });

export const focusOn = (node: NodeId): void => setUrlParams({ ...viewPatch('focus'), focus: node, node });

export const setFilters = (filters: Partial<Filters>): void => setUrlParams({ ...NEW_PICTURE, ...filters });

export const setFold = (fold: string | undefined): void => setUrlParams({ ...NEW_PICTURE, fold });

export const openFold = (id: string): void =>
  setUrlParams({ open: [...current().getAll('open'), id], camera: undefined });

export const closeFolds = (): void => setUrlParams(NEW_PICTURE);

/** Leaving or entering the past is one step for the back button, however far the timeline is then dragged. */
export const showMoment = (at: string | undefined): void =>
  setUrlParams({ at }, { replace: at !== undefined && current().has('at') });

export const showCausesAt = ({ at, node }: { at?: string; node?: NodeId }): void =>
  setUrlParams({ ...viewPatch('causes'), at, node });

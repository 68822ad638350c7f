import { useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffectEvent, useLayoutEffect, useRef, type RefObject } from 'react';
import { useHold } from '../ui/hold-still';
import { setUrlParams } from '../ui/use-url-params';
import { fitting, formatCamera, parseCamera, revealing, shows, ZOOM } from './camera';
import type { Point } from './layout/geometry';
import type { Placed } from './layout/use-layout';

const cameraInUrl = () => parseCamera(new URLSearchParams(location.search).get('camera'));

interface Subjects {
  readonly selected?: string;
  readonly focus?: string;
}

/**
 * Frames each new layout, unless the viewer has moved the picture. When a panel or a banner changes the frame,
 * the picture stays where it is on the screen. It moves only to show a card that was selected from elsewhere.
 */
export function useCamera(
  pane: RefObject<HTMLElement | null>,
  { layout, arrival }: Placed,
  { selected, focus }: Subjects,
) {
  const flow = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const ready = flow.viewportInitialized && width > 0;
  const { held } = useHold();
  const origin = useRef<Point>(undefined);
  const clicked = useRef<string>(undefined);

  // React Flow learns of a new size a frame late.
  const frame = () => pane.current?.getBoundingClientRect() ?? { x: 0, y: 0, width, height };

  function reveal(id: string | undefined, from = flow.getViewport()) {
    const box = id === undefined ? undefined : layout.boxes.get(id);
    void flow.setViewport(box ? revealing(from, box, frame()) : from);
  }

  function frameLayout() {
    const now = frame();
    if (now.width === 0) return;
    origin.current = now;
    const kept = cameraInUrl();
    if (kept && [...layout.boxes.values()].some((box) => shows(kept, box, now))) return reveal(undefined, kept);
    const unfolded = new URLSearchParams(location.search).has('open');
    reveal((unfolded ? arrival : undefined) ?? selected ?? focus, fitting(layout, now, ZOOM.legible));
  }
  const onLayout = useEffectEvent(frameLayout);
  useLayoutEffect(() => {
    if (ready) onLayout();
  }, [ready, layout]);

  const onFrame = useEffectEvent(() => {
    const [before, now] = [origin.current, frame()];
    if (now.width === 0) return;
    if (!before || (!selected && !held)) return frameLayout();
    origin.current = now;
    const { x, y, zoom } = flow.getViewport();
    const still = { x: x + before.x - now.x, y: y + before.y - now.y, zoom };
    const box = layout.boxes.get(selected ?? '');
    if (clicked.current !== selected) clicked.current = undefined;
    reveal(clicked.current && box && shows(still, box, now) ? undefined : selected, still);
  });
  useLayoutEffect(() => {
    if (ready) onFrame();
  }, [ready, selected, width, height]);

  const remember = () => setUrlParams({ camera: formatCamera(flow.getViewport()) }, { replace: true });
  return {
    ready,
    reveal,
    remember,
    /** The card that is about to be selected where it stands. */
    holdOn: (id: string | undefined) => void (clicked.current = id),
    zoomBy: (factor: number) => void flow.zoomTo(flow.getZoom() * factor).then(remember),
    fit: () => void flow.setViewport(fitting(layout, frame(), ZOOM.least)).then(remember),
  };
}

export type Camera = ReturnType<typeof useCamera>;

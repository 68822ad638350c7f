import { useReactFlow, useViewportStore } from '@xyflow/react';
import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { setUrlParams } from '../ui/use-url-params';
import { fitting, formatCamera, parseCamera, revealing, shows, ZOOM } from './camera';
import type { Placed } from './layout/use-layout';

const cameraInUrl = () => parseCamera(new URLSearchParams(location.search).get('camera'));

/** Frames each new layout, unless the viewer has moved the picture, and keeps the selected card in sight. */
export function useCamera({ layout, arrival }: Placed, selected: string | undefined) {
  const flow = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const frame = { width, height };
  const ready = flow.viewportInitialized && width > 0;

  function reveal(id: string | undefined, from = flow.getViewport()) {
    const box = id === undefined ? undefined : layout.boxes.get(id);
    void flow.setViewport(box ? revealing(from, box, frame) : from);
  }

  const frameLayout = useEffectEvent(() => {
    const kept = cameraInUrl();
    if (kept && [...layout.boxes.values()].some((box) => shows(kept, box, frame))) return reveal(undefined, kept);
    const unfolded = new URLSearchParams(location.search).has('open');
    reveal(selected ?? (unfolded ? arrival : undefined), fitting(layout, frame, ZOOM.legible));
  });
  useLayoutEffect(() => {
    if (ready) frameLayout();
  }, [ready, layout]);

  const followSelection = useEffectEvent(() => (selected ? reveal(selected) : frameLayout()));
  useEffect(() => {
    if (ready) followSelection();
  }, [ready, selected, width, height]);

  const remember = () => setUrlParams({ camera: formatCamera(flow.getViewport()) }, { replace: true });
  return {
    reveal,
    remember,
    zoomBy: (factor: number) => void flow.zoomTo(flow.getZoom() * factor).then(remember),
    fit: () => void flow.setViewport(fitting(layout, frame, ZOOM.least)).then(remember),
  };
}

export type Camera = ReturnType<typeof useCamera>;

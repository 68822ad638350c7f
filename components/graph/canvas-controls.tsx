import { Info, Map as MapIcon, Maximize, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/button';
import { setUrlParams } from '../ui/use-url-params';
import { Legend } from './legend';
import type { Camera } from './use-camera';

const ZOOM_STEP = 1.3;

interface CanvasControlsProps {
  camera: Camera;
  legend: boolean;
  minimap: boolean;
  children: ReactNode;
}

export function CanvasControls({ camera, legend, minimap, children }: CanvasControlsProps) {
  const toggle = (name: string, on: boolean) => () => setUrlParams({ [name]: on ? 'off' : 'on' }, { replace: true });
  return (
    <div className="absolute bottom-3 left-3 z-10 flex flex-col-reverse gap-2">
      <div className="flex w-fit items-center gap-0.5 rounded-lg border bg-surface p-0.5 shadow-card">
        <IconButton size="small" icon={Minus} label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <IconButton size="small" icon={Plus} label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton size="small" icon={Maximize} label="Fit to screen" onClick={camera.fit} />
        <IconButton
          size="small"
          icon={MapIcon}
          label="Minimap"
          aria-pressed={minimap}
          onClick={toggle('minimap', minimap)}
        />
        <span className="mx-0.5 h-4 w-px bg-line" />
        <Button size="small" variant="ghost" icon={Info} aria-pressed={legend} onClick={toggle('legend', legend)}>
          Legend
        </Button>
        {children}
      </div>
      {legend && <Legend />}
    </div>
  );
}

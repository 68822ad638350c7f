import { ReactFlow, useViewportStore } from '@xyflow/react';
import { useMemo, useRef, useState, type FocusEvent, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { selectNode } from '../dashboard/navigate';
import { useUrlParams } from '../ui/use-url-params';
import { ZOOM } from './camera';
import { CanvasControls } from './canvas-controls';
import { CardView } from './card-view';
import { ExportMenu } from './export-menu';
import { renderPng } from './export-png';
import { flowElements } from './flow-elements';
import { isArrowKey, neighbour } from './layout/geometry';
import type { Placed } from './layout/use-layout';
import { EdgeLine } from './edge-line';
import { Minimap } from './minimap';
import { useCamera } from './use-camera';

const NODE_TYPES = { card: CardView };
const EDGE_TYPES = { edge: EdgeLine };
/** Above this many cards, those out of sight are not mounted. */
const CULL_ABOVE = 120;

/** Nothing here is edited, and the cards are buttons of their own. */
const READ_ONLY = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  zoomOnDoubleClick: false,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
};

export interface FlowProps {
  placed: Placed;
  selected?: string;
  focus?: string;
  flapping: ReadonlyMap<string, number>;
  fileName: string;
}

const cardOf = (target: EventTarget) => (target instanceof HTMLElement ? target.dataset.card : undefined);
const deselect = () => selectNode(undefined);

export function Flow({ placed, selected, focus, flapping, fileName }: FlowProps) {
  const { scene, layout } = placed;
  const graph = useRef<HTMLDivElement>(null);
  const params = useUrlParams();
  const camera = useCamera(placed, selected ?? focus);
  const [exporting, setExporting] = useState(false);
  const far = useViewportStore(({ transform }) => transform[2] < ZOOM.far);
  const overflows = useViewportStore(
    ({ transform: [, , zoom], width, height }) => layout.width * zoom > width || layout.height * zoom > height,
  );
  const { nodes, edges } = useMemo(
    () => flowElements(scene, layout, { selected, focus, flapping }),
    [scene, layout, selected, focus, flapping],
  );
  const culled = nodes.length > CULL_ABOVE && !exporting;
  const minimap = params.has('minimap') ? params.get('minimap') === 'on' : overflows;

  function onKeyDown(event: KeyboardEvent) {
    if (!isArrowKey(event.key) || event.altKey) return;
    const from = layout.boxes.get(cardOf(event.target) ?? '');
    const drawn = new Set(nodes.map((node) => node.id));
    const boxes = [...layout.boxes].filter(([id]) => drawn.has(id));
    const next = from ? neighbour(boxes, from, event.key) : nodes.find((node) => node.data.tabStop)?.id;
    if (!next) return;
    event.preventDefault();
    flushSync(() => camera.reveal(next));
    graph.current?.querySelector<HTMLElement>(`[data-card="${CSS.escape(next)}"]`)?.focus({ preventScroll: true });
  }

  const onFocus = ({ target }: FocusEvent) => target.matches(':focus-visible') && camera.reveal(cardOf(target));

  function onMoveEnd() {
    if (!graph.current?.hasAttribute('data-moving')) return;
    graph.current.removeAttribute('data-moving');
    camera.remember();
  }

  async function exportPng() {
    flushSync(() => setExporting(true));
    try {
      return await renderPng(graph.current as HTMLElement, layout);
    } finally {
      setExporting(false);
    }
  }

  return (
    <div ref={graph} className="holdup-graph absolute inset-0" data-far={(far && !exporting) || undefined}>
      <ReactFlow
        {...READ_ONLY}
        aria-label="Graph. Arrow keys move between the cards."
        tabIndex={culled ? 0 : undefined}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={ZOOM.least}
        maxZoom={ZOOM.most}
        onlyRenderVisibleElements={culled}
        onKeyDown={onKeyDown}
        onFocus={onFocus}
        onPaneClick={deselect}
        onMove={(event) => event && graph.current?.toggleAttribute('data-moving', true)}
        onMoveEnd={onMoveEnd}
      >
        {minimap && (
          <div onPointerUp={camera.remember}>
            <Minimap />
          </div>
        )}
      </ReactFlow>
      <CanvasControls camera={camera} legend={params.get('legend') === 'on'} minimap={minimap}>
        <ExportMenu scene={scene} fileName={fileName} renderPng={exportPng} />
      </CanvasControls>
    </div>
  );
}

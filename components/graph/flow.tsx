import { ReactFlow, ReactFlowProvider, useViewportStore, type Viewport } from '@xyflow/react';
import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type FocusEvent,
  type KeyboardEvent,
  type MouseEvent,
} from 'react';
import { flushSync } from 'react-dom';
import { selectNode } from '../dashboard/navigate';
import { isPhone } from '../ui/use-phone';
import { useUrlParams } from '../ui/use-url-params';
import { printSize, ZOOM } from './camera';
import { CanvasControls } from './canvas-controls';
import { CardView, FULL } from './card-view';
import { ExportMenu } from './export-menu';
import { renderPng } from './export-png';
import { flowElements } from './flow-elements';
import { isArrowKey, neighbour } from './layout/geometry';
import type { Placed } from './layout/use-layout';
import { EdgeLine } from './edge-line';
import { Minimap } from './minimap';
import { cardHolding, isFold } from './scene/scene';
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
  /** The picture has changed, and waits for the pointer or the focus to leave. */
  lagging: boolean;
  selected?: string;
  focus?: string;
  flapping: ReadonlyMap<string, number>;
  fileName: string;
  /** How the server framed the picture. It stands until the pane has been measured. */
  firstViewport?: Viewport;
}

const cardOf = (target: EventTarget) => (target instanceof HTMLElement ? target.dataset.card : undefined);
const deselect = () => selectNode(undefined);

const cardIn = (graph: HTMLElement | null, id: string) =>
  graph?.querySelector<HTMLElement>(`[data-card="${CSS.escape(id)}"]`);

export function Flow({ selected: node, flapping, ...props }: FlowProps) {
  const { placed, focus } = props;
  const { scene, layout } = placed;
  const selected = cardHolding(scene, node)?.id ?? node;
  const { nodes, edges } = useMemo(
    () => flowElements(scene, layout, { selected, focus, flapping }),
    [scene, layout, selected, focus, flapping],
  );
  // The server renders no effects, so there only the initial elements are drawn.
  return (
    <ReactFlowProvider initialNodes={nodes} initialEdges={edges}>
      <Pane {...props} {...{ selected, nodes, edges }} />
    </ReactFlowProvider>
  );
}

type PaneProps = Omit<FlowProps, 'flapping'> & ReturnType<typeof flowElements>;

function Pane({ placed, lagging, selected, focus, fileName, firstViewport, nodes, edges }: PaneProps) {
  const { scene, layout, roomy, arrival } = placed;
  const unfolding = useRef(false);
  const graph = useRef<HTMLDivElement>(null);
  const params = useUrlParams();
  const camera = useCamera(graph, placed, { selected, focus });
  const [exporting, setExporting] = useState(false);
  const fixed = camera.ready ? undefined : firstViewport;
  const print = useViewportStore(({ transform }) => printSize(fixed?.zoom ?? transform[2]));
  const overflows = useViewportStore(
    ({ transform: [, , zoom], width, height }) => layout.width * zoom > width || layout.height * zoom > height,
  );
  const culled = nodes.length > CULL_ABOVE && !exporting;
  const minimap = params.has('minimap') ? params.get('minimap') === 'on' : camera.ready && overflows && !isPhone();
  const note = scene.cards.some((card) => isFold(card) && card.full) ? FULL : scene.note;

  // The card that was unfolded may be gone, so the focus goes to the first of those that it held.
  useEffect(() => {
    if (!unfolding.current || !arrival) return;
    unfolding.current = false;
    requestAnimationFrame(() => cardIn(graph.current, arrival)?.focus({ preventScroll: true }));
  }, [layout, arrival]);

  function onClickCapture({ target }: MouseEvent) {
    const button = target instanceof Element ? target.closest('button') : null;
    unfolding.current = button?.ariaExpanded === 'false';
    camera.holdOn(button?.dataset.node);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!isArrowKey(event.key) || event.altKey) return;
    const from = layout.boxes.get(cardOf(event.target) ?? '');
    const drawn = new Set(nodes.map((node) => node.id));
    const boxes = [...layout.boxes].filter(([id]) => drawn.has(id));
    const next = from ? neighbour(boxes, from, event.key) : nodes.find((node) => node.data.tabStop)?.id;
    if (!next) return;
    event.preventDefault();
    flushSync(() => camera.reveal(next));
    cardIn(graph.current, next)?.focus({ preventScroll: true });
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
    <>
      <div
        ref={graph}
        className="holdup-graph min-h-0 flex-1"
        style={
          {
            '--print': `${exporting ? printSize(1) : print}px`,
            '--fixed': fixed && `translate(${fixed.x}px, ${fixed.y}px) scale(${fixed.zoom})`,
          } as CSSProperties
        }
        data-fixed={fixed && true}
        data-roomy={roomy || undefined}
        onClickCapture={onClickCapture}
      >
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
              <Minimap selected={layout.boxes.get(selected ?? '')} />
            </div>
          )}
        </ReactFlow>
      </div>
      <CanvasControls
        camera={camera}
        minimap={minimap}
        note={lagging ? 'There is more to draw. The graph updates when you move the pointer or focus away.' : note}
      >
        <ExportMenu scene={scene} fileName={fileName} renderPng={exportPng} />
      </CanvasControls>
    </>
  );
}

import { SearchX, Unplug } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { EmptyState } from '../ui/empty-state';
import { Loading } from '../ui/loading';
import { isPhone } from '../ui/use-phone';
import { legibleRoom } from './camera';
import { CONTROLS_HEIGHT } from './canvas-controls';
import { type FirstPicture, paneCookie } from './first-picture';
import { Flow, type FlowProps } from './flow';
import { useLayout, type Picture } from './layout/use-layout';
import { useWindowSize } from './use-window-size';

interface CanvasProps extends Picture, Pick<FlowProps, 'flapping' | 'fileName'> {
  /** Says why there is nothing to draw. */
  empty?: ReactNode;
  /** The server's layout of `scene`. */
  first?: FirstPicture;
  /** It is the view that the server lays out, so the size of its frame is kept for the next visit. */
  isFirstView: boolean;
}

const NOTHING = (
  <EmptyState icon={SearchX} title="Nothing to draw">
    <p>No object in this view matches.</p>
  </EmptyState>
);

export function Canvas({ flapping, fileName, empty = NOTHING, first, isFirstView, ...picture }: CanvasProps) {
  const frame = useRef<HTMLDivElement>(null);
  // The inspector's room counts, so that selecting folds nothing. On a phone the inspector hides the frame.
  function measureRoom() {
    const width = (frame.current?.offsetWidth ?? 0) + (document.querySelector('aside')?.offsetWidth ?? 0);
    const height = frame.current?.offsetHeight || innerHeight / 2;
    // On a phone the note under the controls takes a row of its own.
    const pane = { width, height: height - CONTROLS_HEIGHT * (isPhone() ? 2 : 1) };
    if (isFirstView) document.cookie = paneCookie(pane);
    return legibleRoom(pane);
  }
  const size = useWindowSize();
  const intent = `${picture.intent} ${size}`;
  const { placed, error, isEmpty, lagging } = useLayout({ ...picture, intent }, size ? measureRoom : undefined, first);

  function content() {
    if (isEmpty) return empty;
    if (error) {
      return (
        <EmptyState icon={Unplug} title="The graph could not be drawn">
          <p>{error.message} The table has the same facts.</p>
        </EmptyState>
      );
    }
    if (!placed) return <Loading what="Drawing the graph" />;
    const { selected, focus } = picture;
    return <Flow {...{ placed, lagging, flapping, fileName, selected, focus }} firstViewport={first?.viewport} />;
  }
  return (
    <div ref={frame} className="absolute inset-0 flex flex-col">
      {content()}
    </div>
  );
}

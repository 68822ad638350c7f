import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { Report } from '@/lib/report/report';
import { useHold } from '../../ui/hold-still';
import { isPhone } from '../../ui/use-phone';
import { foldScene } from '../scene/folding';
import { repaint } from '../scene/paint';
import { cardHolding, type Opened, type Plan, type Scene } from '../scene/scene';
import { elkInWorker, startElk } from './elk';
import { fit, suits, type Fitted } from './fit';
import type { Size } from './geometry';

const RETRY_MS = 10_000;

// ELK takes about as long to load as the page does to hydrate, so the two go side by side where the server has drawn
// nothing. A phone opens on lists.
if (typeof window !== 'undefined' && !isPhone() && !document.querySelector('[data-fixed]')) startElk();

export interface Picture {
  readonly scene: Scene;
  /** Both are absent while the scene is the one that came with the HTML. */
  readonly plan?: Plan;
  readonly report?: Report;
  /** What the viewer has asked to see. */
  readonly intent: string;
  readonly opened: Opened;
  readonly selected?: string;
  readonly focus?: string;
}

export interface Placed extends Fitted, Pick<Picture, 'scene' | 'plan' | 'intent'> {
  /** The first card that the layout before did not have. */
  readonly arrival?: string;
}

/** Whether the viewer waits for another picture than this one, or for a selected node that it does not show. */
function isAskedAnew(placed: Placed | undefined, { scene, intent, selected }: Picture): boolean {
  if (placed?.intent !== intent) return true;
  const isDrawn = placed.layout.boxes.has(cardHolding(placed.scene, selected)?.id ?? '');
  return !isDrawn && cardHolding(scene, selected) !== undefined;
}

/**
 * Runs a layout when the viewer asks for something else, or when the scene gains a card or an edge; one at a time.
 * The latter waits while the canvas is held. Meanwhile the cards that have a place go on showing their present status.
 * `measureRoom` is absent until the page has hydrated, and until then `first`, which the server made, is shown.
 */
export function useLayout(picture: Picture, measureRoom: (() => Size) | undefined, first?: Fitted) {
  const { scene, plan, report, intent, opened, selected, focus } = picture;
  const [placed, setPlaced] = useState<Placed | undefined>(first && { ...first, scene, intent });
  const [failure, setFailure] = useState<{ error: Error; intent: string }>();
  const running = useRef(false);
  const held = useHold().held && placed?.plan !== undefined;
  const error = failure?.intent === intent ? failure.error : undefined;
  const asked = isAskedAnew(placed, picture);
  const outgrown = !placed || placed.scene.shape !== scene.shape || !suits(placed, scene);
  const wanted = measureRoom !== undefined && !error && scene.cards.length > 0 && (asked || (outgrown && !held));
  const follows = !asked && !outgrown && !held;
  if (follows && placed.scene !== scene) setPlaced({ ...placed, scene, plan });

  const finish = useEffectEvent((fitted: Fitted, from: Picture) => {
    // The pointer may have arrived while the layout ran. The copy lets the next one start.
    if (held && placed && !asked) return setPlaced({ ...placed });
    const arrival = placed && [...fitted.layout.boxes.keys()].find((id) => !placed.layout.boxes.has(id));
    setPlaced({ ...fitted, scene: from.scene, plan: from.plan, intent: from.intent, arrival });
  });
  const start = useEffectEvent(async () => {
    if (!measureRoom) return;
    running.current = true;
    const request = { room: measureRoom(), opened, focus, pinned: cardHolding(scene, selected)?.id };
    try {
      finish(await fit(scene, request, elkInWorker), picture);
    } catch (cause) {
      setFailure({ error: cause instanceof Error ? cause : new Error('The layout failed.', { cause }), intent });
    } finally {
      running.current = false;
    }
  });
  useEffect(() => {
    if (wanted && !running.current) void start();
  }, [wanted, placed, failure]);

  // The worker's script may have been asked for while the server was away.
  useEffect(() => {
    if (!failure) return;
    const timer = setTimeout(() => setFailure(undefined), RETRY_MS);
    return () => clearTimeout(timer);
  }, [failure]);

  const drawn = useMemo(() => {
    if (!placed) return undefined;
    const shown = (now: Scene) => ({ ...placed, scene: foldScene(now, placed.folding) });
    if (follows || (plan && placed.plan === plan)) return shown(scene);
    return shown(placed.plan && report ? repaint(placed.plan, report, placed.scene) : placed.scene);
  }, [placed, follows, scene, plan, report]);
  const isEmpty = scene.cards.length === 0 && (!held || asked);
  return { placed: drawn, error, isEmpty, lagging: held && outgrown && !asked };
}

import { useEffect, useRef, useState } from 'react';
import { isPhone } from '../../ui/use-phone';
import type { Scene } from '../scene/scene';
import { elkInWorker, startElk } from './elk';
import type { Layout } from './geometry';
import { covers, layOut } from './lay-out';
import type { Packing } from './pack';

const RETRY_MS = 10_000;

// The engine takes about as long to load as the page does to hydrate, so the two go side by side. A phone opens on lists.
if (typeof window !== 'undefined' && !isPhone()) startElk();

export interface Placed {
  readonly layout: Layout;
  readonly scene: Scene;
  /** What the viewer had asked to see. */
  readonly intent: string;
  /** The first card that the layout before did not have. */
  readonly arrival?: string;
}

/**
 * Runs a layout when the viewer asks for something else, or when the scene gains a card or an edge; one at a time.
 * Meanwhile the cards that have a place go on showing their present status.
 */
export function useLayout(scene: Scene, intent: string, packing: Packing): { placed?: Placed; error?: Error } {
  const [placed, setPlaced] = useState<Placed>();
  const [failure, setFailure] = useState<{ error: Error; intent: string }>();
  const running = useRef(false);
  const error = failure?.intent === intent ? failure.error : undefined;
  const wanted = !error && (placed?.intent !== intent || !covers(placed.layout, scene));

  useEffect(() => {
    if (!wanted || running.current) return;
    running.current = true;
    layOut(scene, packing, elkInWorker).then(
      (layout) => {
        running.current = false;
        const arrival = placed && scene.cards.find((card) => !placed.layout.boxes.has(card.id))?.id;
        setPlaced({ layout, scene, intent, arrival });
      },
      (cause: unknown) => {
        running.current = false;
        setFailure({ error: cause instanceof Error ? cause : new Error('The layout failed.', { cause }), intent });
      },
    );
  }, [wanted, scene, intent, packing, placed, failure]);

  // The worker's script may have been asked for while the server was away.
  useEffect(() => {
    if (!failure) return;
    const timer = setTimeout(() => setFailure(undefined), RETRY_MS);
    return () => clearTimeout(timer);
  }, [failure]);

  return { placed: placed?.intent === intent ? { ...placed, scene } : placed, error };
}

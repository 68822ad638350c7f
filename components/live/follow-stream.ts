import type { CompactStreamEvents as StreamEvents } from '@/lib/api/cluster-view';
import { isLostOnTheWay } from '@/lib/api/own-answer';

export type StreamListener = { readonly [Name in keyof StreamEvents]: (data: StreamEvents[Name]) => void } & {
  /** The stream was cut (`lost`) or closed with the tab hidden (`paused`). A snapshot comes first when it is back. */
  readonly down: (why: 'lost' | 'paused', silentForMs: number) => void;
};

const EVENTS = ['snapshot', 'delta', 'connection', 'beat', 'ended'] as const;
/** Two missed beats, and some slack. */
const SILENCE_MS = 25_000;
const RETRY_MS = [250, 1000, 2000, 4000];
const REFUSALS: Partial<Record<number, string>> = {
  401: 'Your session has ended.',
  403: 'You may no longer see this.',
  404: 'This is no longer served.',
  410: 'This is no longer served.',
};

/**
 * Keeps a stream open while the tab is visible, and returns the function that ends it.
 * It reconnects by itself, because an EventSource gives up for good on a 502 or 503 and never notices silence.
 */
export function followStream(url: string, listener: StreamListener): () => void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let heardAt = Date.now();
  const stopped = new AbortController();

  function close() {
    source?.close();
    source = undefined;
    clearTimeout(timer);
  }

  function stop() {
    close();
    stopped.abort();
  }

  function lose() {
    close();
    listener.down('lost', Date.now() - heardAt);
    const delay = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] ?? 0;
    timer = setTimeout(open, delay * (1 + Math.random() / 2));
  }

  function expectBeat() {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
  }

  // An EventSource hides the status, and a refusal must not pass for an outage.
  async function askWhy() {
    const response = await fetch(url, { signal: stopped.signal }).catch(() => undefined);
    void response?.body?.cancel().catch(() => {});
    const message = response && !isLostOnTheWay(response) && REFUSALS[response.status];
    if (!message || stopped.signal.aborted) return;
    stop();
    listener.ended({ message });
  }

  function open() {
    close();
    const opened = (source = new EventSource(url));
    expectBeat();
    opened.addEventListener('error', () => {
      if (opened.readyState === EventSource.CLOSED) void askWhy();
      lose();
    });
    for (const name of EVENTS) {
      opened.addEventListener(name, (event: MessageEvent<string>) => {
        heardAt = Date.now();
        failures = 0;
        if (name === 'ended') stop();
        else expectBeat();
        listener[name](JSON.parse(event.data));
      });
    }
  }

  function followVisibility() {
    if (!document.hidden) return open();
    close();
    listener.down('paused', Date.now() - heardAt);
  }

  document.addEventListener('visibilitychange', followVisibility, { signal: stopped.signal });
  followVisibility();
  return stop;
}

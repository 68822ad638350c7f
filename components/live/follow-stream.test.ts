import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { followStream } from './follow-stream';

// The browser tests cut real streams. These cover what takes too long there: silence, and back-off.
let sources, listener, stop;

class FakeSource extends EventTarget {
  static CLOSED = 2;
  readyState = 1;
  constructor() {
    super();
    sources.push(this);
  }
  close = () => (this.readyState = 2);
  send = (name, data = {}) => this.dispatchEvent(new MessageEvent(name, { data: JSON.stringify(data) }));
}

beforeEach(() => {
  sources = [];
  listener = Object.fromEntries(
    ['snapshot', 'delta', 'connection', 'beat', 'ended', 'down'].map((name) => [name, vi.fn()]),
  );
  vi.useFakeTimers();
  vi.stubGlobal('EventSource', FakeSource);
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
  stop = followStream('/stream', listener);
});

afterEach(() => {
  stop();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('following a stream', () => {
  it('stays on one stream while it beats, and replaces it after two missed beats', () => {
    for (let beat = 0; beat < 10; beat++) {
      vi.advanceTimersByTime(10_000);
      sources[0].send('beat');
    }
    expect(listener.down).not.toHaveBeenCalled();
    vi.advanceTimersByTime(26_000);
    expect(listener.down).toHaveBeenCalledExactlyOnceWith('lost', 25_000);
    expect(sources.map((source) => source.readyState)).toEqual([2, 1]);
  });

  it('waits longer after each failure, but never more than 6 s', () => {
    const waits = Array.from({ length: 8 }, () => {
      const before = Date.now();
      sources.at(-1).dispatchEvent(new Event('error'));
      vi.advanceTimersToNextTimer();
      return Date.now() - before;
    });
    expect(sources).toHaveLength(9);
    expect(waits[0]).toBeLessThan(500);
    expect(waits.at(-1)).toBeGreaterThanOrEqual(4000);
    expect(Math.max(...waits)).toBeLessThanOrEqual(6000);
  });

  it('does not come back once the server has ended it', () => {
    sources[0].send('ended', { message: 'Revoked.' });
    document.dispatchEvent(new Event('visibilitychange'));
    vi.advanceTimersByTime(120_000);
    expect(listener.ended).toHaveBeenCalledExactlyOnceWith({ message: 'Revoked.' });
    expect(sources.map((source) => source.readyState)).toEqual([2]);
  });
});

/** Collects the events of an SSE response as they arrive. */
export function readEvents(response: Response) {
  const events = [];
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const state = { ended: false };

  void (async () => {
    let pending = '';
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        const frames = (pending + part.value).split('\n\n');
        pending = frames.pop();
        for (const frame of frames) {
          const [, name, data] = /^event: (.*)\ndata: ([^\n]*)$/.exec(frame);
          events.push({ name, data: JSON.parse(data), bytes: Buffer.byteLength(frame) });
        }
      }
    } catch (error) {
      events.push({ name: 'error', data: error });
    }
    state.ended = true;
  })();

  return {
    events,
    named: (name: string) => events.filter((event) => event.name === name).map((event) => event.data),
    ended: () => state.ended,
    close: () => reader.cancel().catch(() => {}),
  };
}

import type { StreamEvents, StreamForm } from '../../api/cluster-view';
import type { Subscriber } from '../../engine/scoped/subscription';
import type { Report } from '../../report/report';
import { eventFrame } from './event-frame';
import { Splicer } from './splicer';
import { agreeOnGzip, type SocketSide } from './socket-side';

/** How far a viewer may fall behind, beyond its snapshot. */
export const MOST_UNREAD_BYTES = 2 * 1024 * 1024;

/** The body of one SSE response. Writing never waits: a viewer who falls too far behind is dropped. */
export class EventChannel implements Subscriber {
  readonly response: Response;
  private readonly splicer: Splicer;
  private readonly closed = new AbortController();
  private controller!: ReadableStreamDefaultController<Uint8Array>;
  private largestWrite = 0;

  constructor(
    request: Request,
    private readonly socket: SocketSide | undefined,
    private readonly form: StreamForm,
    private readonly onTooSlow: () => void,
  ) {
    const body = new ReadableStream<Uint8Array>(
      { start: (controller) => void (this.controller = controller), cancel: () => this.closed.abort() },
      new ByteLengthQueuingStrategy({ highWaterMark: 0 }),
    );
    this.response = new Response(body, {
      headers: {
        'content-type': 'text/event-stream; charset=utf-8',
        'cache-control': 'no-store, no-transform',
        // nginx would otherwise hold events back in its buffer.
        'x-accel-buffering': 'no',
      },
    });
    this.splicer = new Splicer(agreeOnGzip(request, socket), (bytes) => this.controller.enqueue(bytes));
    if (request.signal.aborted) this.close();
    else request.signal.addEventListener('abort', () => this.close(), { signal: this.closed.signal });
  }

  onClose(listener: () => void): void {
    if (this.closed.signal.aborted) listener();
    else this.closed.signal.addEventListener('abort', listener);
  }

  send<Name extends keyof StreamEvents>(name: Name, data: StreamEvents[Name], before?: Report): void {
    if (this.closed.signal.aborted) return;
    const unread = -(this.controller.desiredSize ?? 0);
    if (unread > this.largestWrite + MOST_UNREAD_BYTES) {
      this.close();
      this.socket?.destroy();
      return this.onTooSlow();
    }
    let written = 0;
    for (const piece of eventFrame(this.form, name, data, before)) written += this.splicer.add(piece);
    this.largestWrite = Math.max(this.largestWrite, written);
  }

  close(): void {
    if (this.closed.signal.aborted) return;
    this.closed.abort();
    this.splicer.end();
    this.controller.close();
  }
}

import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Viewer } from '@/lib/engine/viewer';
import { REQUEST_HEADER } from '../runtime';

/** Ties the Web request that a route sees to what only the launcher knows of it. */
export class OpenRequests {
  private readonly open = new Map<string, { viewer: Viewer | undefined; response: ServerResponse }>();

  add(request: IncomingMessage, response: ServerResponse, viewer: Viewer | undefined): void {
    const id = randomUUID();
    request.headers[REQUEST_HEADER] = id;
    this.open.set(id, { viewer, response });
    // A page goes on rendering for a moment after its reader has left.
    const forget = () =>
      response.writableFinished ? this.open.delete(id) : setTimeout(() => this.open.delete(id), 30_000).unref();
    if (response.closed) forget();
    else response.once('close', forget);
  }

  viewerOf(id: string): Viewer | undefined {
    return this.open.get(id)?.viewer;
  }

  responseTo(request: Request): ServerResponse | undefined {
    return this.open.get(request.headers.get(REQUEST_HEADER) ?? '')?.response;
  }
}

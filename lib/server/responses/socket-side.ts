/** The socket's side of a response, for what a Web response cannot do. */
export interface SocketSide {
  setHeader(name: string, value: string): unknown;
  destroy(): unknown;
}

const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/;

/** Whether the body is to be gzip. If so the header is set here, since Next drops it from a route's response. */
export function agreeOnGzip(request: Request, socket: SocketSide | undefined): boolean {
  if (!socket || !ACCEPTS_GZIP.test(request.headers.get('accept-encoding') ?? '')) return false;
  socket.setHeader('content-encoding', 'gzip');
  return true;
}

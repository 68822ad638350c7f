import type { ClusterView } from '../../api/cluster-view';
import type { ViewHead } from '../../engine/scoped/view-head';
import type { Report } from '../../report/report';
import { encodedReport, encodeReport, jsonBeforeReport } from './encoded-report';
import { errorResponse, serialise, type Serialised, taggedResponse } from './json-response';
import { joinPieces } from './splicer';
import { agreeOnGzip, type SocketSide } from './socket-side';

export type Part = 'report' | 'causes' | 'view';

export function viewResponse(
  request: Request,
  part: Part,
  { report, ...head }: ClusterView,
  socket: SocketSide | undefined,
): Response {
  const { state, since, problem } = head.connection;
  // A script that asks for the causes alone must still be able to tell old or partial data from good news.
  const headers = {
    'holdup-connection': state,
    'holdup-connection-since': since,
    ...(report && { 'holdup-blind-spots': String(report.blindSpots.length) }),
  };
  if (part === 'view') return taggedResponse(request, viewJson(head, report), headers);
  if (report) {
    const json = part === 'report' ? encodedReport(report) : encodeReport({ causes: report.causes });
    const body = agreeOnGzip(request, socket) ? { ...json, bytes: joinPieces([json.piece], true) } : json;
    return taggedResponse(request, body, { ...headers, vary: 'accept-encoding' });
  }

  if (head.refusal) return errorResponse(head.refusal.status, head.refusal.message, head.refusal.hint);

  const response = errorResponse(503, problem?.message ?? 'Holdup has not read this cluster yet.', problem?.hint);
  for (const [name, value] of Object.entries({ ...headers, 'retry-after': '2' })) response.headers.set(name, value);
  return response;
}

/** The tag leaves out the clock's reading, which is never the same twice. */
function viewJson(head: ViewHead, report: Report | undefined): Serialised {
  const encoded = report && encodedReport(report);
  const { etag } = serialise([head.connection, head.refusal, head.clock.speed, encoded?.etag]);
  if (!encoded) return { ...serialise(head), etag };
  return { bytes: Buffer.concat([Buffer.from(jsonBeforeReport(head)), encoded.bytes, Buffer.from('}')]), etag };
}

import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { perObject } from '@/lib/base/collections';
import { jsonBeforeReport, type ViewHead } from '../../engine/scoped/view-head';
import type { Edition } from './encoded-report';
import { errorResponse, serialise, type Serialised, taggedResponse } from './json-response';
import { agreeOnGzip, type Wire } from './wire';

export type Part = 'report' | 'causes' | 'view';

export const noSuchCluster = (name: string): Response =>
  errorResponse(404, `Holdup watches no cluster named "${name}".`, 'GET /api/v1/clusters lists them.');

// Next would compress the same bytes again for every request.
const gzipped = perObject(async ({ bytes, etag }: Serialised) => ({ bytes: await promisify(gzip)(bytes), etag }));

export async function clusterResponse(
  request: Request,
  part: Part,
  head: ViewHead,
  edition: Edition | undefined,
  wire: Wire | undefined,
): Promise<Response> {
  const { state, since, problem } = head.connection;
  // A script that asks for the causes alone must still be able to tell old or partial data from good news.
  const headers = {
    'holdup-connection': state,
    'holdup-connection-since': since,
    ...(edition && { 'holdup-blind-spots': String(edition.report.blindSpots.length) }),
  };
  if (part === 'view') return taggedResponse(request, viewJson(head, edition), headers);
  if (edition) {
    const json = part === 'report' ? edition.reportJson : edition.causesJson;
    const body = agreeOnGzip(request, wire) ? await gzipped(json) : json;
    return taggedResponse(request, body, { ...headers, vary: 'accept-encoding' });
  }

  if (head.refusal) return errorResponse(head.refusal.status, head.refusal.message, head.refusal.hint);

  const response = errorResponse(503, problem?.message ?? 'Holdup has not read this cluster yet.', problem?.hint);
  for (const [name, value] of Object.entries({ ...headers, 'retry-after': '2' })) response.headers.set(name, value);
  return response;
}

/** The tag leaves out the clock's reading, which is never the same twice. */
function viewJson(head: ViewHead, edition: Edition | undefined): Serialised {
  const { etag } = serialise([head.connection, head.refusal, head.clock.speed, edition?.reportJson.etag]);
  return {
    etag,
    get bytes() {
      if (!edition) return serialise(head).bytes;
      return Buffer.concat([Buffer.from(jsonBeforeReport(head)), edition.reportJson.bytes, Buffer.from('}')]);
    },
  };
}

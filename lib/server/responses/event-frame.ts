import type { ClusterView, StreamEvents } from '../../api/cluster-view';
import { perObject } from '../../base/collections';
import type { Report } from '../../report/report';
import { encodedReport, jsonBeforeReport } from './encoded-report';
import { Piece } from './splicer';

const SNAPSHOT_END = new Piece('}\n\n');

const frame = (name: string, data: unknown) => new Piece(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
const deltaFrame = perObject((delta: object) => frame('delta', delta));

/** One SSE event, in pieces. A Report or a delta is encoded once for all who are sent it. */
export function eventFrame<Name extends keyof StreamEvents>(name: Name, data: StreamEvents[Name]): Piece[] {
  if (name === 'delta') return [deltaFrame(data)];
  if (!('report' in data) || !data.report) return [frame(name, data)];
  const { report, ...head } = data as ClusterView & { report: Report };
  return [new Piece(`event: ${name}\ndata: ${jsonBeforeReport(head)}`), encodedReport(report).piece, SNAPSHOT_END];
}

import type { ClusterView, StreamEvents, StreamForm } from '../../api/cluster-view';
import { perObject } from '../../base/collections';
import { shortenLists } from '../../base/list-edits';
import { compactDelta } from '../../report/compact-delta';
import type { Report } from '../../report/report';
import type { ReportDelta } from '../../report/report-delta';
import { encodedReport, jsonBeforeReport } from './encoded-report';
import { reportPieces } from './report-pieces';
import { Piece } from './splicer';

const SNAPSHOT_END = new Piece('}\n\n');

const frame = (name: string, data: unknown) => new Piece(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
const deltaFrame = perObject((delta: object) => frame('delta', delta));
// Lists are shortened in the order in which they are written.
const compactReport = perObject(({ nodes, edges, ...head }: Report) => [
  ...reportPieces(shortenLists({ ...head, nodes, edges }) as unknown as Report),
]);
const compactFrames = new WeakMap<ReportDelta, Piece>();

function compactDeltaFrame(delta: ReportDelta, before: Report): Piece {
  let piece = compactFrames.get(delta);
  if (!piece) compactFrames.set(delta, (piece = frame('delta', compactDelta(before, delta))));
  return piece;
}

/** One SSE event, in pieces. A Report or a delta is encoded once for all who are sent it. */
export function eventFrame<Name extends keyof StreamEvents>(
  form: StreamForm,
  name: Name,
  data: StreamEvents[Name],
  before: Report | undefined,
): Piece[] {
  if (before) return [form === 'compact' ? compactDeltaFrame(data as ReportDelta, before) : deltaFrame(data)];
  if (!('report' in data) || !data.report) return [frame(name, data)];
  const { report, ...head } = data as ClusterView & { report: Report };
  const body = form === 'compact' ? compactReport(report) : [encodedReport(report).piece];
  return [new Piece(`event: ${name}\ndata: ${jsonBeforeReport(head)}`), ...body, SNAPSHOT_END];
}

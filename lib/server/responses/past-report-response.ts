import type { Report } from '../../report/report';
import { reportPieces } from './report-pieces';
import { joinPieces } from './splicer';

export function pastReportResponse(report: Report, gzip: boolean): Response {
  return new Response(joinPieces(reportPieces(report), gzip), {
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store', vary: 'accept-encoding' },
  });
}

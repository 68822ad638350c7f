import { perObject } from '../../base/collections';
import type { ViewHead } from '../../engine/scoped/view-head';
import type { Report } from '../../report/report';
import { serialise, type Serialised } from './json-response';
import { Piece } from './splicer';

/** A Report or a part of one as JSON, to be sent any number of times. */
export interface EncodedReport extends Serialised {
  readonly piece: Piece;
}

export function encodeReport(report: Partial<Report>): EncodedReport {
  const json = serialise(report);
  return { ...json, piece: new Piece(json.bytes) };
}

/** All who share a scope are given one Report object, so it is encoded once for them. */
export const encodedReport = perObject<Report, EncodedReport>(encodeReport);

/** A `ClusterView` as JSON up to its Report, which is encoded already. A closing brace must follow that. */
export const jsonBeforeReport = (head: ViewHead): string => `${JSON.stringify(head).slice(0, -1)},"report":`;

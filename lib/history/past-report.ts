import * as z from 'zod';
import type { PastReport } from '../engine/clusters';
import type { Report } from '../report/report';
import { isStoreError } from '../store/store-error';
import { isHistoryError } from './history-error';

const zonedTime = z.iso.datetime({ offset: true });

/** The store's own message names the database or the folder, which is for the log. */
export const HISTORY_UNAVAILABLE = 'History is unavailable just now: Holdup cannot read its store.';

/** Reads the Report of the moment that a viewer typed, or says why that cannot be done. */
export async function pastReport(at: string, reportAt: (time: number) => Promise<Report>): Promise<PastReport> {
  // An unescaped plus in a query arrives as a space.
  const time = at.replace(' ', '+');
  if (!zonedTime.safeParse(time).success)
    return {
      unavailable: { status: 400, message: '`at` must be an ISO time with a zone, such as 2026-03-01T14:30:00Z.' },
    };
  try {
    return { report: await reportAt(Date.parse(time)) };
  } catch (error) {
    if (isHistoryError(error)) return { unavailable: { status: error.status, message: error.message } };
    if (isStoreError(error)) return { unavailable: { status: 503, message: HISTORY_UNAVAILABLE } };
    throw error;
  }
}

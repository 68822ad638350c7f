import { parsePeriod } from '../../common/time';
import { HistoryError, isHistoryError } from '../../history/history-error';
import type { Past } from '../../history/past';
import { HISTORY_UNAVAILABLE } from '../../history/past-report';
import { isStoreError } from '../../store/store-error';
import { errorResponse, serialise, taggedResponse } from '../responses/json-response';
import { runtime } from '../runtime';
import { clusterRoute } from './cluster-route';

const DEFAULT_RANGE = '24h';

export interface Asked {
  readonly past: Past;
  readonly cluster: string;
  readonly query: URLSearchParams;
}

export function rangeIn(query: URLSearchParams): number {
  const range = parsePeriod(query.get('range') ?? DEFAULT_RANGE);
  if (!range) throw new HistoryError(400, '"range" must be a length of time, such as 15m, 6h or 7d.');
  return range;
}

export function timeIn(query: URLSearchParams, name: string): number {
  const text = query.get(name) ?? '';
  const time = /^\d{4}-\d\d-\d\dT/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(time)) throw new HistoryError(400, `"${name}" must be an ISO time, such as 2026-12-25T03:47:00Z.`);
  return time;
}

/** A handler for a route below `/api/v1/clusters/[name]/history`. What `answer` gives is sent as JSON, unless it is a Response. */
export const historyRoute = (answer: (asked: Asked) => Promise<unknown>) =>
  clusterRoute(async ({ request, viewer, name }) => {
    try {
      const past = await runtime().history.of(viewer, name);
      const body = await answer({ past, cluster: name, query: new URL(request.url).searchParams });
      return body instanceof Response ? body : taggedResponse(request, serialise(body));
    } catch (error) {
      if (isHistoryError(error)) return errorResponse(error.status, error.message, error.hint);

      if (isStoreError(error)) return errorResponse(503, HISTORY_UNAVAILABLE);
      throw error;
    }
  });

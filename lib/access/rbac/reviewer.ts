import pLimit, { type LimitFunction } from 'p-limit';
import { within } from '@/lib/common/within';
import type { Identity } from '../../api/identity';

export interface ListRequest {
  readonly verb: 'list';
  readonly group: string;
  readonly resource: string;
  /** Absent for the whole cluster. */
  readonly namespace?: string;
}

/** A SubjectAccessReview. */
export type ReviewAccess = (identity: Identity, request: ListRequest) => Promise<boolean>;

export const MOST_PER_CLUSTER = 24;
// Fewer, so that a viewer with a thousand questions does not keep the others waiting.
export const MOST_PER_IDENTITY = 8;
export const REVIEW_TIMEOUT_MS = 5_000;
const REST_AFTER_FAILURE_MS = 1_000;

export const clusterQueue = (): LimitFunction => pLimit(MOST_PER_CLUSTER);

/** Asks about one identity, a few questions at a time. When one fails, those that wait behind it fail at once. */
export function reviewerFor(identity: Identity, review: ReviewAccess, shared: LimitFunction) {
  const own = pLimit(MOST_PER_IDENTITY);
  let failure: { error: unknown; at: number } | undefined;

  async function ask(request: ListRequest): Promise<boolean> {
    if (failure && Date.now() - failure.at < REST_AFTER_FAILURE_MS) throw failure.error;
    try {
      const allowed = await within(REVIEW_TIMEOUT_MS, review(identity, request));
      if (allowed === undefined) throw new Error(`no answer within ${REVIEW_TIMEOUT_MS / 1000} s`);
      return allowed;
    } catch (error) {
      failure = { error, at: Date.now() };
      throw error;
    }
  }

  return (request: ListRequest): Promise<boolean> => own(() => shared(ask, request));
}

import { messageOf } from '@/lib/common/user-error';
import { maskCredentials } from '@/lib/kube/credentials';
import type { Connection } from '../../api/connection';

export type Problem = NonNullable<Connection['problem']>;

interface Details {
  readonly hint?: string;
  /** The HTTP status, when the API server answered for the resource that was asked for. */
  readonly status?: number;
  readonly retryAfterMs?: number;
  /** Of a silence: when the API server was last heard. */
  readonly since?: number;
}

/** A failure to read a cluster, in words for its operator. */
export class ClusterError extends Error {
  constructor(
    message: string,
    readonly details: Details = {},
  ) {
    super(maskCredentials(message));
  }

  get problem(): Problem {
    const { hint } = this.details;
    return { message: this.message, ...(hint && { hint }) };
  }
}

export const asClusterError = (error: unknown): ClusterError =>
  error instanceof ClusterError ? error : new ClusterError(messageOf(error));

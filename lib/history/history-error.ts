/** A question that history cannot answer. The message is for the viewer. */
export class HistoryError extends Error {
  override readonly name = 'HistoryError';

  constructor(
    readonly status: 400 | 403 | 404 | 503,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** By name, since the launcher and the app each have their own copy of the class. */
export const isHistoryError = (error: unknown): error is HistoryError =>
  error instanceof Error && error.name === 'HistoryError';

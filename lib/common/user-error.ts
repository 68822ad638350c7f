/** A fault of input or environment. It is printed without a stack, and the command exits with 2. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function describeError(error: unknown): string {
  if (error instanceof UserError) return [error.message, error.hint ?? []].flat().join('\n');
  return `this is a bug in Holdup.\n${error instanceof Error ? error.stack : String(error)}`;
}

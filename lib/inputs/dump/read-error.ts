/** A fault at a line of some text. It never quotes the text, which may hold a Secret. */
export class ReadError extends Error {
  constructor(
    reason: string,
    readonly line?: number,
  ) {
    super(reason);
  }

  in(file: string): string {
    return `${file}${this.line ? `, line ${this.line}` : ''}: ${this.message}`;
  }
}

export const CUT_OFF = 'it seems to have been cut off, so make the dump again';

export function countLines(text: string, start = 0, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n', start); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

import { MAX_DEPTH } from './limits';
import { TOO_DEEP } from './parse-yaml';
import { countLines, CUT_OFF, ReadError } from './read-error';

/** Where the bracketed value that opens at `start` ends. It may be JSON, or YAML in flow style as `-o kyaml` prints it. */
export function jsonEnd(text: string, start: number): number {
  const fail = (reason: string, at: number) => new ReadError(reason, countLines(text, 0, at) + 1);
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
    } else if (character === '#' && /\s/.test(text.charAt(at - 1))) {
      while (at < text.length && text[at] !== '\n') at++;
    } else if (character === '{' || character === '[') {
      if (++depth > MAX_DEPTH) throw fail(TOO_DEEP, at);
    } else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  throw fail(`the JSON has an unclosed bracket or quote: ${CUT_OFF}`, text.length - 1);
}

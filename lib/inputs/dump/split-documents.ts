import { jsonEnd } from './json-end';
import { countLines } from './read-error';

export interface Piece {
  /** `chatter` is a line that a shell or a tool printed around the data. */
  readonly format: 'yaml' | 'json' | 'chatter';
  readonly text: string;
  readonly line: number;
}

const SEPARATOR = /^(---|\.\.\.)(\s+|$)/;
const BLANK = /^\s*(#|$)/;
const OPENS_JSON = /^\s*(\{\s*(["'}#]|\w+:|$)|\[\s*([{\]]|$))/;
const OPENS_YAML = /^\s*(- +)?["']?(apiVersion|kind|items|metadata)["']?\s*:(\s|$)|^-(\s|$)/;
const TOP_KEY = /^["']?([a-z_<][\w.<-]*)["']?\s*:(?:\s|$)/;
const NESTED = /^(\s|-(\s|$))/;
const LOG_LINE = /^(warning|error|warn|info|debug)\b[: ]|^[IWEF]\d{4} \d\d:/i;

/**
 * Cuts what was captured from a terminal into documents. Outputs that were appended to one another have no `---`
 * between them, so a document also ends where its first key, or its `apiVersion` or `kind`, comes again.
 */
export function* splitDocuments(text: string): Generator<Piece> {
  let open: { start: number; line: number; keys: Set<string> } | undefined;
  // A stray line is chatter if the document ends after it. If the document goes on, the parser will object to it.
  let stray: { start: number; pieces: Piece[] } | undefined;
  let logLines = false;

  function* close(end: number): Generator<Piece> {
    if (open) {
      const body = text.slice(open.start, stray?.start ?? end);
      yield {
        format: 'yaml',
        text: logLines ? body.replace(new RegExp(`(${LOG_LINE.source}).*`, 'gim'), '') : body,
        line: open.line,
      };
    }
    yield* stray?.pieces ?? [];
    open = stray = undefined;
    logLines = false;
  }

  for (let start = 0, line = 1; start < text.length;) {
    const newline = text.indexOf('\n', start);
    const end = newline < 0 ? text.length : newline;
    const content = text.slice(start, end);
    const separator = SEPARATOR.exec(content)?.[0];
    if (separator) {
      yield* close(start);
      start += separator.length;
      continue;
    }
    const nested = open !== undefined && NESTED.test(content);
    if (!nested && OPENS_JSON.test(content)) {
      yield* close(start);
      const after = jsonEnd(text, start);
      yield { format: 'json', text: text.slice(start, after), line };
      line += countLines(text, start, after);
      start = after;
      continue;
    }
    if (nested) {
      if (stray && !BLANK.test(content)) stray = undefined;
    } else if (LOG_LINE.test(content)) {
      logLines = open !== undefined;
      yield { format: 'chatter', text: content, line };
    } else if (!BLANK.test(content)) {
      const key = TOP_KEY.exec(content)?.[1];
      if (key && open?.keys.has(key) && startsDocument(key, open.keys)) yield* close(start);
      if (key || OPENS_YAML.test(content)) {
        open ??= { start, line, keys: new Set() };
        if (key) open.keys.add(key);
        stray = undefined;
      } else if (open) (stray ??= { start, pieces: [] }).pieces.push({ format: 'chatter', text: content, line });
      else yield { format: 'chatter', text: content, line };
    }
    start = end + 1;
    line++;
  }
  yield* close(text.length);
}

const startsDocument = (key: string, keys: Set<string>) =>
  key === 'apiVersion' || key === 'kind' || key === keys.values().next().value;

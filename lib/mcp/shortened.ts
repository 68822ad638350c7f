import { counted } from '../base/format';

const HEAD = 9000;
/** The end of an answer says what could not be read, which must not be lost. */
const TAIL = 2500;

/** Keeps the start and the end of a long answer. It cuts between paragraphs, so that no command is left half. */
export function shortened(text: string): string {
  if (text.length <= HEAD + TAIL) return text;
  const cuts = (gap: string) => ({ end: text.lastIndexOf(gap, HEAD), start: text.indexOf(gap, text.length - TAIL) });
  const [paragraphs, lines] = [cuts('\n\n'), cuts('\n')];
  const end = [paragraphs.end, lines.end].find((at) => at > HEAD / 2) ?? HEAD;
  const start = [paragraphs.start, lines.start].find((at) => at > 0) ?? text.length - TAIL;
  const left = counted(text.slice(end, start).trim().split('\n').length, 'line');
  const notice = `[${left} left out. Ask about one namespace or one object to see the rest.]`;
  return [text.slice(0, end), notice, text.slice(start).replace(/^\n+/, '')].join('\n\n');
}

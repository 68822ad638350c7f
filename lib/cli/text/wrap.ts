import wordWrap from 'word-wrap';
import { clean } from '@/lib/common/clean-text';
import type { Style, Terminal } from '../terminal';

const NARROWEST = 30;

/** Breaks at spaces only, so that a name or a URL can still be copied. */
const wrap = (text: string, width: number): string[] =>
  text
    .split('\n')
    .flatMap((paragraph) =>
      paragraph.length <= width ? paragraph : wordWrap(paragraph, { width, indent: '', trim: true }).split('\n'),
    );

/** Prints wrapped text from a cluster, every line indented, so that none can pass for a line of ours. */
export function printText(
  terminal: Terminal,
  indent: number,
  text: string,
  { style, bullet = '' }: { style?: Style; bullet?: string } = {},
): void {
  const hang = indent + bullet.length;
  wrap(clean(text), Math.max(terminal.width - hang, NARROWEST)).forEach((line, index) => {
    const margin = index === 0 ? ' '.repeat(indent) + bullet : ' '.repeat(hang);
    terminal.print(margin + (style ? terminal.paint(style, line) : line));
  });
}

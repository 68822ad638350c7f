import { clean } from '@/lib/common/clean-text';
import type { Style, Terminal } from '../terminal';

const NARROWEST = 30;

/** Breaks at spaces only, so that a name or a URL can still be copied. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    if (paragraph.length <= width) return [paragraph];
    const lines: string[] = [];
    for (const word of paragraph.split(' ')) {
      const line = lines.at(-1);
      if (line !== undefined && line.length + 1 + word.length <= width) lines[lines.length - 1] = `${line} ${word}`;
      else lines.push(word);
    }
    return lines;
  });
}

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

import { styleText } from 'node:util';
import { clean, CONTROLS } from '@/lib/common/clean-text';
import { jsonPieces } from './json-pieces';

export type Style = Parameters<typeof styleText>[0];

export interface Terminal {
  /** Columns to wrap at; `Infinity` on a pipe. */
  readonly width: number;
  /** Cleans `text`, then colours it where colour is wanted. */
  paint(style: Style, text: string): string;
  /** Writes to standard output, with a newline. Text from a cluster must have passed `clean` or `paint`. */
  print(text?: string): void;
  /** Replaces the last line of a terminal, and leaves the cursor on it. */
  overwrite(text: string): void;
  printJson(value: unknown): void;
  /** The same, for what holds a Report and may be of any size. It waits for a slow reader. */
  streamJson(value: unknown): Promise<void>;
  /** Writes a cleaned line to standard error. */
  warn(text: string): void;
}

interface Output {
  write(text: string, done?: () => void): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

const CHUNK_LENGTH = 65_536;

export function createTerminal(stdout: Output, stderr: Output, env: Partial<Record<string, string>>): Terminal {
  const forced = env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : undefined;
  const colour = !env.NO_COLOR && (forced ?? (stdout.isTTY === true && env.TERM !== 'dumb'));
  const print = (text = '') => void stdout.write(`${text}\n`);
  return {
    width: stdout.isTTY ? Math.min(stdout.columns || 80, 120) : Infinity,
    paint: (style, text) => (colour ? styleText(style, clean(text), { validateStream: false }) : clean(text)),
    print,
    overwrite: (text) => void stdout.write(`\r${clean(text)}\u001b[K`),
    printJson: (value) => print(JSON.stringify(value, null, stdout.isTTY ? 2 : undefined).replace(CONTROLS, escape)),
    async streamJson(value) {
      let chunk = '';
      const flush = () =>
        new Promise<void>((resolve) => stdout.write(chunk.replace(CONTROLS, escape), resolve) && resolve());
      for (const piece of jsonPieces(value, stdout.isTTY ? '  ' : '')) {
        chunk += piece;
        if (chunk.length < CHUNK_LENGTH) continue;
        await flush();
        chunk = '';
      }
      print(chunk.replace(CONTROLS, escape));
    },
    warn: (text) => void stderr.write(`${clean(text)}\n`),
  };
}

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

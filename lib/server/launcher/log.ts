import { format } from 'node:util';
import pino, { type Logger } from 'pino';
import { clean } from '@/lib/common/clean-text';

/** A token is known by its shape too, since a link with a mistyped prefix still holds it. */
const withoutTokens = (text: string) => text.replace(/[0-9a-f]{32,}/gi, '…');

/** A path as it may be logged. Link tokens are in the path below `/share/`, and in queries. */
export const loggablePath = (url: string): string =>
  withoutTokens(url.replace(/[?#].*/s, '').replace(/\/share\/(?!_next\/|embed$|icon\.svg$).*/s, '/share/…'));

/** One JSON object a line, or a line of text for a person at a terminal. */
export function createLog(level: string, style: 'json' | 'text', write: (line: string) => void): Logger {
  const options = {
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
    // An error's other fields may hold a request, or a connection string.
    serializers: { err: (error: unknown) => (error instanceof Error ? (error.stack ?? error.message) : String(error)) },
  };
  return pino(options, { write: style === 'json' ? write : (line) => write(asText(line)) });
}

function asText(line: string): string {
  const { time, level, msg, ...fields } = JSON.parse(line) as Record<string, unknown>;
  const details = Object.entries(fields)
    .filter(([, value]) => typeof value !== 'string' || !String(msg).includes(value))
    .map(([name, value]) => ` ${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
  const clock = new Date(String(time)).toTimeString().slice(0, 8);
  return `${clean(`${clock} ${level === 'info' ? '' : `${level}: `}${msg}${details.join('')}`)}\n`;
}

/** Next writes to the console, which would break up the structured log. */
export function captureConsole(log: Logger): void {
  for (const [method, level] of [
    ['log', 'debug'],
    ['info', 'debug'],
    ['warn', 'warn'],
    ['error', 'error'],
  ] as const)
    console[method] = (...parts: unknown[]) => log[level](withoutTokens(format(...parts)));
}

import { expect, it } from 'vitest';
import { createLog, loggablePath } from './log';

it.each([
  ['/share/Zm9vYmFyYmF6', '/share/…'],
  ['/holdup/share/Zm9vYmFyYmF6/stream?x=1', '/holdup/share/…'],
  ['/embed?token=Zm9vYmFyYmF6', '/embed'],
  ['/share/embed?token=Zm9vYmFyYmF6', '/share/embed'],
  ['/auth/callback?code=Zm9v', '/auth/callback'],
  ['/share/_next/static/a.js', '/share/_next/static/a.js'],
])('logs %s as %s', (url, logged) => {
  expect(loggablePath(url)).toBe(logged);
});

it("writes one JSON object a line, without an error's extra fields", () => {
  const lines = [];
  const log = createLog('info', 'json', (line) => lines.push(line));
  log.debug('quiet');
  log.error({ err: Object.assign(new Error('refused'), { config: 'password' }) }, 'two\nlines');
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { level: 'error', time: expect.any(String), err: expect.stringContaining('refused'), msg: 'two\nlines' },
  ]);
});

it('writes text for a terminal, without control characters', () => {
  const lines = [];
  createLog('info', 'text', (line) => lines.push(line)).warn({ cluster: 'prod' }, 'lost\x1b[2J');
  expect(lines).toEqual([expect.stringMatching(/^\d\d:\d\d:\d\d warn: lost\[2J cluster=prod\n$/)]);
});

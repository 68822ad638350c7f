import { describe, expect, it } from 'vitest';
import { clean } from '@/lib/common/clean-text';
import { createTerminal } from './terminal';

function terminalOn(isTTY, env = {}) {
  const written = [];
  const output = { isTTY, write: (text) => written.push(text) };
  return { ...createTerminal(output, output, env), written };
}

describe('the terminal', () => {
  it.each([
    [true, {}, true],
    [true, { NO_COLOR: '1' }, false],
    [true, { NO_COLOR: '' }, true],
    [true, { TERM: 'dumb' }, false],
    [false, {}, false],
    [false, { FORCE_COLOR: '1' }, true],
    [false, { FORCE_COLOR: '1', NO_COLOR: '1' }, false],
  ])('with isTTY %s and %j has colour: %s', (isTTY, env, coloured) => {
    expect(terminalOn(isTTY, env).paint('red', 'x')).toBe(coloured ? '\x1b[31mx\x1b[39m' : 'x');
  });

  it('takes out whatever could steer it', () => {
    expect(clean('a\x1b[31mb\x1b]0;title\x07c\rd\x9b2J\u202ee\nf\tg')).toBe('ab]0;titlecd2Je\nf\tg');
  });

  it('escapes the same in JSON, and loses nothing', () => {
    const terminal = terminalOn(true);
    const value = { message: 'a\x1b[2J\x9b\u202eb' };
    terminal.printJson(value);
    expect(terminal.written[0]).toMatch(/^[\n -~]+$/);
    expect(JSON.parse(terminal.written[0])).toEqual(value);
  });
});

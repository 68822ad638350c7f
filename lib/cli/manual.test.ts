import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../commands';
import { sourceSettings } from '../inputs/source-settings';
import { defaultOf, flagOf, variableOf } from './settings';

const ROOT = path.join(import.meta.dirname, '../..');
const MANUAL = path.join(ROOT, 'docs/cli-and-api.md');
const manual = readFileSync(MANUAL, 'utf8');

function tableOf(settings) {
  const rows = Object.values(settings).map((setting) => {
    const [, words, worded] = /^(.*?)(?: \(default: (.*)\))?$/s.exec(setting.describe);
    const fallback = defaultOf(setting) ? `\`${defaultOf(setting)}\`` : (worded ?? '');
    const meaning = words.replace(/--[a-z][\w-]*/g, '`$&`');
    const cells = [`\`${setting.flag}\``, `\`${variableOf(setting)}\``, meaning, fallback];
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  });
  return ['| Flag | Variable | Meaning | Default |', '|-|-|-|-|', ...rows].join('\n');
}

describe('the manual', () => {
  it('lists the settings that the code has (`vitest run -u` rewrites the tables)', async () => {
    const sections = [
      `### Every command\n\n${tableOf(sourceSettings)}`,
      ...COMMANDS.filter(({ settings }) => Object.keys(settings).length > 0).map(
        ({ usage, settings }) => `### \`holdup ${usage.split(' ')[0]}\`\n\n${tableOf(settings)}`,
      ),
    ];
    const current = manual.replace(/^### Every command$.*?(?=^## )/ms, () => `${sections.join('\n\n')}\n\n`);
    expect(current).toContain('`--kubeconfig <file>`');
    await expect(await format(current, { ...(await resolveConfig(MANUAL)), filepath: MANUAL })).toMatchFileSnapshot(
      MANUAL,
    );
  });

  it('lists every command', () => {
    const commands = manual.slice(0, manual.indexOf('## Settings'));
    for (const { usage } of COMMANDS)
      expect(commands).toMatch(new RegExp(`^\\| \`holdup \\[?${usage.split(' ')[0]}`, 'm'));
  });

  it('lists every route', () => {
    const routes = readdirSync(path.join(ROOT, 'app'), { recursive: true })
      .filter((file) => /(^|\/)(route\.ts|page\.tsx)$/.test(file))
      .map((file) => `/${file}`.replace(/\/[^/]+$/, '').replace(/\[(\w+)\]/g, '{$1}') || '/');
    expect(routes.length).toBeGreaterThan(10);
    const spelledOut = manual.replaceAll('…/', '/api/v1/clusters/{name}/');
    expect(routes.filter((route) => !['`', '?'].some((end) => spelledOut.includes(` ${route}${end}`)))).toEqual([]);
  });
});

it('no command has two settings of one name or flag', () => {
  for (const { settings } of COMMANDS) {
    const flags = [...Object.values(sourceSettings), ...Object.values(settings)].map(flagOf);
    expect(flags).toEqual([...new Set(flags)]);
    expect(Object.keys(settings).filter((name) => name in sourceSettings)).toEqual([]);
  }
});

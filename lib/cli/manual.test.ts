import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { describe, expect, it } from 'vitest';
import { groupBy } from '../base/collections';
import { COMMANDS } from '../commands';
import { sourceSettings } from '../inputs/source-settings';
import { defaultOf, flagOf } from './settings';

const ROOT = path.join(import.meta.dirname, '../..');
const MANUAL = path.join(ROOT, 'docs/cli-and-api.md');
const manual = readFileSync(MANUAL, 'utf8');

function cellsOf(setting) {
  const fallback = defaultOf(setting) ? ` (default: ${defaultOf(setting)})` : '';
  return [`\`${setting.flag}\``, (setting.describe + fallback).replace(/--[a-z][\w-]*/g, '`$&`')];
}

function tableOf(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '-'), ...rows].map(line).join('\n');
}

/** A setting that several commands share is listed once. */
function settingsSections() {
  const uses = COMMANDS.flatMap(({ usage, settings }) =>
    Object.values(settings).map((setting) => ({ command: usage.split(' ')[0], cells: cellsOf(setting) })),
  );
  const rows = [...groupBy(uses, ({ cells }) => cells.join()).values()].map((same) => {
    const [flag, meaning] = same[0].cells;
    return [flag, same.map(({ command }) => command).join(', '), meaning];
  });
  const ofServer = rows.filter(([, commands]) => commands === 'serve').map(([flag, , meaning]) => [flag, meaning]);
  const others = rows.filter(([, commands]) => commands !== 'serve');
  return [
    `### Input\n\n${tableOf(['Flag', 'Meaning'], Object.values(sourceSettings).map(cellsOf))}`,
    `### Server\n\n${tableOf(['Flag', 'Meaning'], ofServer)}`,
    `### Other flags\n\n${tableOf(['Flag', 'Commands', 'Meaning'], others)}`,
  ];
}

describe('the manual', () => {
  it('lists the settings that the code has (`vitest run -u` rewrites the tables)', async () => {
    const current = manual.replace(/^### Input$.*?(?=^## )/ms, () => `${settingsSections().join('\n\n')}\n\n`);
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

  it('links only to files and headings that exist', () => {
    const pages = ['README.md', ...readdirSync(path.dirname(MANUAL)).map((name) => `docs/${name}`)]
      .filter((page) => page.endsWith('.md'))
      .map((page) => path.join(ROOT, page));
    const anchorsOf = (file) =>
      [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const broken = pages.flatMap((page) =>
      [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)]
        .filter(([, target, anchor]) => {
          const file = target ? path.resolve(path.dirname(page), target) : page;
          return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
        })
        .map(([link]) => `${path.basename(page)}: ${link}`),
    );
    expect(broken).toEqual([]);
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

import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { flagOf, variableOf } from '@/lib/cli/settings';
import { COMMANDS } from '@/lib/commands';
import { sourceSettings } from '@/lib/inputs/source-settings';
import { runHoldup, startHoldup } from '../support/holdup';
import { readText, RELEASES } from './releases';

/** A line of `offered.txt` is a subject, a space, and one word that the subject offers. */
const offered = new Map();
for (const line of RELEASES.flatMap((release) => readText(release, 'offered.txt').trim().split('\n'))) {
  const [, subject, word] = /^(.+) (\S+)$/.exec(line);
  offered.set(subject, (offered.get(subject) ?? new Set()).add(word));
}

/** Every path into a JSON value, as jq writes it: `.causes[].nodes`. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [`${path}.${key}`, ...fieldsOf(child, `${path}.${key}`)]);
}

let demo;
beforeAll(async () => {
  demo = await startHoldup(['--demo', '--demo-speed', '0']);
  await vi.waitUntil(async () => (await fetch(`${demo.url}/api/v1/clusters/demo/report`)).ok, 60_000);
});
afterAll(() => demo?.stop());

async function statusAndFields(route) {
  const response = await fetch(demo.url + route);
  const isJson = response.headers.get('content-type')?.includes('json');
  return [String(response.status), ...fieldsOf(await (isJson ? response.json() : response.text()))];
}

async function metrics() {
  const text = await (await fetch(`${demo.url}/metrics`)).text();
  return [...text.matchAll(/^# TYPE (\w+)/gm)].map(([, name]) => name);
}

async function printedFields(args) {
  const { stdout } = await runHoldup([...args.split(' '), '--demo']);
  return fieldsOf(JSON.parse(stdout));
}

/** The options that the help lists, and the example of a variable in its last lines. */
async function optionsInHelp(command) {
  const { stdout } = await runHoldup([command, '--help']);
  const options = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => flag);
  return [...options, ...(/(--[\w-]+) is (HOLDUP_\w+)/.exec(stdout)?.slice(1) ?? [])];
}

function offeredNow(subject) {
  if (subject === 'metric') return metrics();
  if (subject.startsWith('GET ')) return statusAndFields(subject.slice('GET '.length));
  return subject.endsWith(' --json') ? printedFields(subject) : optionsInHelp(subject);
}

describe('all that a release offered is still there', () => {
  test.each([...offered.keys()])('%s', async (subject) => {
    const now = new Set(await offeredNow(subject));
    expect([...offered.get(subject)].filter((word) => !now.has(word))).toEqual([]);
  });

  test('each flag as a variable', () => {
    const words = new Set([...offered.values()].flatMap((each) => [...each]));
    const flags = [...words].filter((word) => word.startsWith('--') && word !== '--help');
    const settings = [sourceSettings, ...COMMANDS.map((command) => command.settings)].flatMap(Object.values);
    const variables = Object.fromEntries(settings.map((setting) => [flagOf(setting), variableOf(setting)]));
    expect(variables).toMatchObject(
      Object.fromEntries(flags.map((flag) => [flag, `HOLDUP_${flag.slice(2).replaceAll('-', '_').toUpperCase()}`])),
    );
  });
});

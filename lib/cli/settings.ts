import { Option, type Command } from 'commander';
import type { Setting, Settings, ValuesOf } from '../common/setting';
import { UserError } from '../common/user-error';

export type Environment = Partial<Record<string, string>>;

const SWITCH_WORDS: Partial<Record<string, boolean>> = {
  true: true,
  1: true,
  yes: true,
  false: false,
  0: false,
  no: false,
};

export const flagOf = ({ flag }: Setting): string => /--[\w-]+/.exec(flag)?.[0] ?? flag;
export const variableOf = (setting: Setting): string =>
  `HOLDUP_${flagOf(setting).slice(2).replaceAll('-', '_').toUpperCase()}`;

/** The default as it would be typed, unless there is none or the description words it. */
export function defaultOf({ schema, describe }: Setting): string | undefined {
  if (describe.includes('(default: ')) return undefined;
  const { data } = schema.safeParse(undefined);
  if (Array.isArray(data)) return data.join(',') || undefined;
  return (typeof data === 'string' && data) || typeof data === 'number' ? String(data) : undefined;
}

export function addOptions(command: Command, settings: Settings, heading: string): void {
  for (const setting of Object.values(settings)) {
    const fallback = defaultOf(setting);
    const option = new Option(setting.flag, setting.describe + (fallback ? ` (default: ${fallback})` : ''));
    if (setting.repeatable) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option.helpGroup(heading));
  }
}

/** A flag wins over its variable. Every bad value is named at once. */
export function readSettings<S extends Settings>(
  settings: S,
  flags: Readonly<Record<string, unknown>>,
  env: Environment,
): ValuesOf<S> {
  const problems: string[] = [];
  const values = Object.entries(settings).map(([name, setting]) => {
    const flagged = flags[new Option(setting.flag).attributeName()];
    const given = flagged ?? fromEnvironment(setting, env);
    const result = setting.schema.safeParse(given);
    if (result.success) return [name, result.data];
    const source = flagged === undefined ? `${variableIn(env, setting)} (${flagOf(setting)})` : flagOf(setting);
    const reason = result.error.issues[0]?.message.replace(/^Invalid \w+: /, '').replace(/, received NaN$/, '');
    // The value is left out, since it may hold a password.
    problems.push(`${source} is not valid: ${reason}`);
    return [name, undefined];
  });
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  return Object.fromEntries(values) as ValuesOf<S>;
}

const variableIn = (env: Environment, setting: Setting): string =>
  env[variableOf(setting)] ? variableOf(setting) : (setting.alsoVariable ?? variableOf(setting));

function fromEnvironment(setting: Setting, env: Environment): unknown {
  const variable = variableIn(env, setting);
  const value = env[variable];
  // Kubernetes sets HOLDUP_PORT=tcp://... in every Pod beside a Service that is named holdup.
  if (!value || (variable.endsWith('_PORT') && value.startsWith('tcp://'))) return undefined;
  if (setting.repeatable) return value.split(',').flatMap((item) => item.trim() || []);
  return /[<[]/.test(setting.flag) ? value : (SWITCH_WORDS[value.toLowerCase()] ?? value);
}

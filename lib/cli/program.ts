import { Command as Commander, CommanderError } from 'commander';
import { describeError } from '@/lib/common/user-error';
import { VERSION } from '../common/package-root';
import { sourceSettings, type SourceValues } from '@/lib/inputs/source-settings';
import type { Settings } from '../common/setting';
import type { Command, ExitCode } from './command';
import { COMPLETE } from './completion/scripts';
import { addOutputFormat, printingYaml, takesOutputFormat } from './output-flag';
import { readers } from './readers';
import { remoteSettings } from './remote/settings';
import { addOptions, readSettings, type Environment } from './settings';
import type { Terminal } from './terminal';

const ABOUT = 'Shows what each Flux object is waiting for, and whether it will clear by itself.';
const FOOTER = `
Every flag is also a variable: --data-dir is HOLDUP_DATA_DIR.
Exit codes: 0 fine, 1 something is held up or there is an error-level finding, 2 could not tell.`;
const EXAMPLES = `
Examples:
  holdup                          the dashboard, for the current kubeconfig context
  holdup --demo                   the dashboard, playing a recorded incident
  holdup why hr/redis -n data     what one release is waiting for
  holdup check --repo .           dependency mistakes in a checkout`;

export async function runProgram(
  commands: readonly Command[],
  argv: readonly string[],
  terminal: Terminal,
  env: Environment,
): Promise<ExitCode> {
  let exitCode: ExitCode = 0;
  const program = new Commander('holdup')
    .description(ABOUT)
    .version(VERSION, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand('help [command]', "print a command's flags")
    .addHelpText('after', EXAMPLES)
    .addHelpText('afterAll', FOOTER)
    .configureOutput({
      writeOut: (text) => terminal.print(text.replace(/\n$/, '')),
      writeErr: (text) => terminal.warn(text.trimEnd().replace(/^error:/, 'holdup:')),
    })
    .exitOverride();

  for (const command of commands) {
    const parser = program.command(command.usage).description(command.describe);
    addOptions(parser, command.settings, 'Options:');
    const hasFormat = takesOutputFormat(command.settings);
    if (hasFormat) addOutputFormat(parser);
    if (!command.readsNothing) addOptions(parser, sourceSettings, 'Input:');
    parser.action(async () => {
      const values = valuesOf(parser, command.settings, env);
      const output = hasFormat && parser.opts().output === 'yaml' ? await printingYaml(terminal) : terminal;
      exitCode = await command.run({ values, args: parser.args, terminal: output, ...readers(values, terminal) });
    });
  }

  if (argv[0] === COMPLETE) return complete(program, argv.slice(1), terminal, env);
  try {
    await program.parseAsync(withCommandFirst(withShortFlagsSplit(argv), program), { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    terminal.warn(`holdup: ${describeError(error)}`);
    return 2;
  }
}

/**
 * Flags may come before the command, as with kubectl, and no command means `serve`.
 * Commander's own default command would take a mistyped one for an argument, and suggest nothing.
 */
function withCommandFirst(argv: readonly string[], program: Commander): string[] {
  const options = program.commands.flatMap((command) => command.options);
  const takesValue = (word = '') =>
    options.some(({ long, short, required }) => required && [long, short].includes(word));
  const index = argv.findIndex((word, at) => !word.startsWith('-') && !takesValue(argv[at - 1]));
  const word = argv[index];
  const isCommand = program.commands.some((command) => command.name() === word);
  if (word !== undefined && (index === 0 || isCommand)) return [word, ...argv.toSpliced(index, 1)];
  return ['-h', '--help', '-v', '--version'].includes(argv[0] ?? '') ? [...argv] : ['serve', ...argv];
}

/** kubectl takes `-n=data` and `-o=json`, where commander would keep the equals sign in the value. */
const withShortFlagsSplit = (argv: readonly string[]): string[] =>
  argv.flatMap((word) => /^(-[a-z])=(.*)$/s.exec(word)?.slice(1) ?? word);

function valuesOf(parser: Commander, settings: Settings, env: Environment): SourceValues {
  const values = readSettings({ ...settings, ...sourceSettings }, parser.opts(), env);
  return values.allNamespaces ? { ...values, namespace: [] } : values;
}

async function complete(program: Commander, words: readonly string[], terminal: Terminal, env: Environment) {
  const { candidatesFor } = await import('./completion/candidates');
  const candidates = await candidatesFor({
    program,
    before: withCommandFirst(words.slice(0, -1), program),
    word: words.at(-1) ?? '',
    terminal,
    valuesOf: (parser) => valuesOf(parser, remoteSettings, env),
  });
  for (const candidate of candidates) terminal.print(candidate);
  return 0 as const;
}

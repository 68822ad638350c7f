import { Command as Commander, CommanderError } from 'commander';
import { describeError } from '@/lib/common/user-error';
import { VERSION } from '../common/package-root';
import { sourceSettings, type SourceValues } from '@/lib/inputs/source-settings';
import type { Command, CommandContext, ExitCode } from './command';
import { addOptions, readSettings } from './settings';
import type { Terminal } from './terminal';

const ABOUT = 'Shows what each Flux object is waiting for, and whether it will clear by itself.';
const FOOTER = `
Every flag is also a variable: --data-dir is HOLDUP_DATA_DIR.
Exit codes: 0 fine, 1 something is held up or an error-level finding stands, 2 could not tell.`;
const EXAMPLES = `
Examples:
  holdup                          the dashboard, for the current kubeconfig context
  holdup --demo                   the dashboard, playing a recorded incident
  holdup why hr/redis -n data     what one release is waiting for
  holdup check --repo .           faults of wiring in a checkout`;

export async function runProgram(
  commands: readonly Command[],
  argv: readonly string[],
  terminal: Terminal,
  env: Partial<Record<string, string>>,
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
    addOptions(parser, sourceSettings, 'Input:');
    parser.action(async () => {
      const values = readSettings({ ...sourceSettings, ...command.settings }, parser.opts(), env);
      exitCode = await command.run({ values, args: parser.args, terminal, ...readers(values, terminal) });
    });
  }

  try {
    await program.parseAsync(withCommandFirst(argv, program), { from: 'user' });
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

function readers(values: SourceValues, terminal: Terminal): Pick<CommandContext<unknown>, 'read' | 'readEach'> {
  return {
    read: async (options) => (await import('./read')).readOne(values, terminal, options),
    readEach: async () => (await import('./read')).readEach(values, terminal),
  };
}

import { runProgram } from './cli/program';
import { createTerminal } from './cli/terminal';
import { COMMANDS } from './commands';

// `holdup status | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`holdup: cannot write the output: ${error.message}\n`);
  process.exit(2);
});

const terminal = createTerminal(process.stdout, process.stderr, process.env);
const exitCode = await runProgram(COMMANDS, process.argv.slice(2), terminal, process.env);

// Exiting at once would cut off what a slow pipe has not taken yet.
for (const stream of [process.stdout, process.stderr])
  if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
process.exit(exitCode);

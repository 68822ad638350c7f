import { checkCommand } from './check';
import type { Command } from './command';
import { graphCommand } from './graph';
import { orderCommand } from './order';
import { serveCommand } from '../server/serve-command';
import { snapshotCommand } from './snapshot';
import { statusCommand } from './status';
import { whyCommand } from './why';

/** In the order that `--help` lists them. */
export const COMMANDS: readonly Command[] = [
  serveCommand,
  statusCommand,
  whyCommand,
  checkCommand,
  orderCommand,
  graphCommand,
  snapshotCommand,
];

import type { Command } from './cli/command';
import { CLI_COMMANDS } from './cli/commands';
import { backupCommand } from './cli/backup';
import { linksCommand } from './cli/links';
import { completionCommand } from './cli/completion';
import { versionCommand } from './cli/version';
import { mcpCommand } from './mcp/mcp-command';
import { serveCommand } from './server/serve-command';

/** Joined here, so that the command line knows nothing of the server. */
export const COMMANDS: readonly Command[] = [
  serveCommand,
  ...CLI_COMMANDS,
  mcpCommand,
  linksCommand,
  backupCommand,
  completionCommand,
  versionCommand,
];

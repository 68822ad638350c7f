import { defineCommand } from '../cli/command';
import { remoteSettings } from '../cli/remote/settings';
import { UserError } from '../common/user-error';

export const mcpCommand = defineCommand({
  usage: 'mcp',
  describe: 'run a read-only Model Context Protocol server on standard input and output',
  settings: remoteSettings,
  async run({ values, terminal }) {
    if (values.from.includes('-'))
      throw new UserError(
        'mcp uses standard input for the protocol, so it cannot read a dump from it.',
        'Give --from a file.',
      );
    const { serveTools } = await import('./serve-tools');
    await serveTools(values, terminal);
    return 0;
  },
});

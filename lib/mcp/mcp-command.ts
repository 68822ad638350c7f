import { defineCommand } from '../cli/command';
import { remoteSettings } from '../cli/remote/settings';
import { UserError } from '../common/user-error';

export const mcpCommand = defineCommand({
  usage: 'mcp',
  describe: 'answer an assistant over the Model Context Protocol, on standard input and output',
  settings: remoteSettings,
  async run({ values, terminal }) {
    if (values.from.includes('-'))
      throw new UserError('mcp speaks on standard input, so it cannot read a dump there.', 'Give --from a file.');
    const { serveTools } = await import('./serve-tools');
    await serveTools(values, terminal);
    return 0;
  },
});

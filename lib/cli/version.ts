import { VERSION } from '../common/package-root';
import { defineCommand } from './command';

export const versionCommand = defineCommand({
  usage: 'version',
  describe: 'print the version',
  settings: {},
  readsNothing: true,
  async run({ terminal }) {
    terminal.print(VERSION);
    return 0;
  },
});

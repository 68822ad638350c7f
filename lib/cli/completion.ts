import { UserError } from '../common/user-error';
import { defineCommand } from './command';
import { SCRIPTS } from './completion/scripts';

export const completionCommand = defineCommand({
  usage: 'completion <shell>',
  describe: 'print the completion script for bash, zsh or fish',
  settings: {},
  readsNothing: true,
  async run({ args: [shell = ''], terminal }) {
    const script = SCRIPTS.get(shell);
    if (!script) throw new UserError(`There is no completion for "${shell}".`, 'Name bash, zsh or fish.');
    terminal.print(script);
    return 0;
  },
});

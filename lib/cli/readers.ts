import type { CommandContext } from './command';
import type { ReadValues } from './read';
import type { Terminal } from './terminal';

/** The inputs and the analysis are loaded only when a command reads. */
export const readers = (
  values: ReadValues,
  terminal: Terminal,
): Pick<CommandContext<unknown>, 'read' | 'readEach'> => ({
  read: async (options) => (await import('./read')).readOne(values, terminal, options),
  readEach: async () => (await import('./read')).readEach(values, terminal),
});

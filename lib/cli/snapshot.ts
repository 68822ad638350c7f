import { rename, rm, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import * as z from 'zod';
import { UserError } from '../common/user-error';
import { counted } from '../base/format';
import { defineCommand } from './command';
import { unreadKinds } from './unread-kinds';

export const snapshotCommand = defineCommand({
  usage: 'snapshot',
  describe: 'write a redacted dump to attach to a ticket; --from opens it',
  settings: {
    output: {
      flag: '-o, --output <file>',
      describe: 'write to this file instead of standard output; a .gz name compresses it',
      schema: z.string().min(1).optional(),
    },
  },

  async run({ values, terminal, read }) {
    const { name, observation, report } = await read();
    if (values.namespace.length > 0 && (values.from.length > 0 || observation.coverage.origin !== 'cluster'))
      throw new UserError(
        'With snapshot, -n works only on a live cluster.',
        'Leave it out to write all that was read.',
      );
    const { writeSnapshot } = await import('../inputs/dump/write-snapshot');
    // A context's name may hold an account id, and means nothing to whoever opens the snapshot.
    const snapshot = writeSnapshot(name, { ...observation, context: undefined });
    if (values.output && values.output !== '-') {
      await save(values.output, `${snapshot}\n`);
      terminal.warn(`Wrote ${counted(observation.objects.length, 'object')} to ${values.output}.`);
    } else terminal.print(snapshot);
    const unread = unreadKinds(report);
    if (unread) terminal.warn(`${unread} could not be read, and the snapshot says so.`);
    return 0;
  },
});

/** A write that fails leaves an earlier snapshot of that name as it was. */
async function save(file: string, text: string): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    await writeFile(draft, file.endsWith('.gz') ? gzipSync(text) : text);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new UserError(`Cannot write ${file}: ${(error as Error).message.replace(/, \w+ '.*/, '')}.`);
  }
}

import * as z from 'zod';
import { revisionName } from '../api/rollout-query';
import { duration as goDuration } from '../base/duration';
import { onOff } from '../common/setting';
import { UserError } from '../common/user-error';
import { defineCommand } from './command';
import { remoteSettings } from './remote/settings';
export const waitCommand = defineCommand({
  usage: 'wait [ref...]',
  describe: 'wait until a revision is live on these objects, or on every object that uses its source',
  settings: {
    revision: {
      flag: '--revision <revision>',
      describe: 'a commit, a tag, an OCI digest, or the commit that an OCI artifact was built from',
      schema: revisionName,
    },
    timeout: {
      flag: '--timeout <duration>',
      describe: 'how long to wait; 0s checks once (default: 10m)',
      schema: z
        .string()
        .transform(goDuration)
        .pipe(z.number('must be a duration such as 90s, 10m or 1h30m'))
        .prefault('10m'),
    },
    json: { flag: '--json', describe: 'print the outcome as JSON, and the progress on standard error', schema: onOff },
    ...remoteSettings,
  },
  async run({ values, args, terminal }) {
    if (values.namespace.length > 1)
      throw new UserError('wait takes one namespace.', 'Name objects elsewhere in full, as in hr/data/redis.');
    const { runWait } = await import('./wait/run-wait');
    return runWait({ ...values, objects: args }, terminal);
  },
});

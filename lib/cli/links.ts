import * as z from 'zod';
import { counted } from '../base/format';
import { onOff } from '../common/setting';
import { utc } from '../common/time';
import { UserError } from '../common/user-error';
import { storeSettings } from '../store/settings';
import { defineCommand } from './command';
import { oneLine } from './text/looks';

export const linksCommand = defineCommand({
  usage: 'links [action] [id...]',
  describe: "list everyone's links and embed tokens, or revoke them with `links revoke`",
  settings: {
    madeBy: { flag: '--made-by <user>', describe: "only this user's links", schema: z.string().min(1).optional() },
    json: { flag: '--json', describe: 'print the links as JSON', schema: onOff },
    ...storeSettings,
  },
  readsNothing: true,

  async run({ values, args: [action = 'list', ...ids], terminal }) {
    const revokes = action === 'revoke';
    if (!revokes && action !== 'list') throw new UserError(`There is no action "${action}". Use list or revoke.`);
    if (revokes && ids.length === 0 && !values.madeBy)
      throw new UserError('Say which links to revoke.', 'Give their ids, or --made-by USER for all of one user.');
    const [{ withExistingStore }, { linkRecords }] = await Promise.all([
      import('./existing-store'),
      import('../share/link-records'),
    ]);

    const links = await withExistingStore(values, async (store) => {
      const records = linkRecords(store);
      const chosen = (await records.all()).filter(
        ({ id, maker }) => maker === (values.madeBy ?? maker) && (ids.length === 0 || ids.includes(id)),
      );
      const unknown = ids.find((id) => !chosen.some((link) => link.id === id));
      if (unknown !== undefined)
        throw new UserError(`There is no open link with the id ${unknown}. Nothing was changed.`);
      if (revokes) for (const { id, maker } of chosen) await records.remove(id, maker);
      return chosen;
    });

    if (values.json) terminal.printJson({ links });
    else
      for (const { id, mode, maker, cluster, expiresAt, title, scope } of links) {
        const until = `until ${utc(expiresAt)}`;
        terminal.print(oneLine([id, mode, maker || '(local)', cluster, until, title || scope].join(' · ')));
      }
    terminal.warn(revokes ? `Revoked ${counted(links.length, 'link')}.` : `${counted(links.length, 'open link')}.`);
    return 0;
  },
});

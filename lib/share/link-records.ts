import type { LinkRow } from '../store/link-tables';
import { pack, unpack } from '../store/packed';
import type { Database, Store } from '../store/store';
import { describeScope, type LinkScope, type LinkSummary, type LinkView, type ShareLink } from '../api/share-link';
import { refusal } from './refusal';

export const MOST_LINKS_PER_MAKER = 500;

const SUMMARY = ['id', 'mode', 'cluster', 'title', 'note', 'scope', 'created_at', 'expires_at'] as const;

const summaryOf = ({
  id,
  mode,
  cluster,
  title,
  note,
  scope,
  ...times
}: Pick<LinkRow, (typeof SUMMARY)[number]>): LinkSummary => ({
  id,
  mode,
  cluster,
  title,
  note,
  scope: describeScope(JSON.parse(scope) as LinkScope),
  createdAt: new Date(times.created_at).toISOString(),
  expiresAt: new Date(times.expires_at).toISOString(),
});

const unexpired = (db: Database) => db.selectFrom('links').where('expires_at', '>', Date.now());

/** Links in the store. One that is revoked or expired reads as one that never was. */
export const linkRecords = (store: Store) => ({
  /** Resolves once the link is on disk. It also clears out those that have expired. */
  add: (row: LinkRow, frozen?: LinkView): Promise<LinkSummary> =>
    store.use((db) =>
      db.transaction().execute(async (transaction) => {
        await transaction.deleteFrom('links').where('expires_at', '<=', Date.now()).execute();
        const own = await unexpired(transaction).select('id').where('maker', '=', row.maker).execute();
        if (own.length >= MOST_LINKS_PER_MAKER)
          throw refusal(409, `You have ${MOST_LINKS_PER_MAKER} open links, which is the limit. Revoke some first.`);
        await transaction.insertInto('links').values(row).execute();
        if (frozen)
          await transaction
            .insertInto('frozen_views')
            .values({ link_id: row.id, view: pack(frozen) })
            .execute();
        return summaryOf(row);
      }),
    ),

  async byHash(hash: string): Promise<ShareLink | undefined> {
    const row = await store.use((db) => unexpired(db).selectAll().where('token_hash', '=', hash).executeTakeFirst());
    return row && { ...summaryOf(row), ...(JSON.parse(row.scope) as LinkScope) };
  },

  async stands(id: string): Promise<boolean> {
    return Boolean(await store.use((db) => unexpired(db).select('id').where('id', '=', id).executeTakeFirst()));
  },

  async hashes(): Promise<ReadonlySet<string>> {
    const rows = await store.use((db) => unexpired(db).select('token_hash').execute());
    return new Set(rows.map((row) => row.token_hash));
  },

  async madeBy(maker: string): Promise<LinkSummary[]> {
    const rows = await store.use((db) =>
      unexpired(db).select(SUMMARY).where('maker', '=', maker).orderBy('created_at', 'desc').execute(),
    );
    return rows.map(summaryOf);
  },

  /** Everyone's, for an administrator. */
  async all(): Promise<(LinkSummary & { maker: string })[]> {
    const rows = await store.use((db) =>
      unexpired(db)
        .select([...SUMMARY, 'maker'])
        .orderBy('created_at', 'desc')
        .execute(),
    );
    return rows.map((row) => ({ ...summaryOf(row), maker: row.maker }));
  },

  async frozenView(id: string): Promise<LinkView | undefined> {
    const row = await store.use((db) =>
      db.selectFrom('frozen_views').select('view').where('link_id', '=', id).executeTakeFirst(),
    );
    return row && unpack<LinkView>(row.view);
  },

  async remove(id: string, maker: string): Promise<boolean> {
    const { numDeletedRows } = await store.use((db) =>
      db.deleteFrom('links').where('id', '=', id).where('maker', '=', maker).executeTakeFirstOrThrow(),
    );
    return numDeletedRows > 0;
  },
});

export type LinkRecords = ReturnType<typeof linkRecords>;

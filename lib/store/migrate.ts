import type { Kysely } from 'kysely';
import type { Backend } from './backend';
import type { Migrations } from './migration';
import { fromNewerRelease } from './store-error';

type Versions = {
  schema_versions: { area: string; version: number };
};
type Areas = Readonly<Record<string, Migrations>>;

async function pendingSteps(db: Kysely<unknown>, areas: Areas, place: string) {
  const rows = await db.withTables<Versions>().selectFrom('schema_versions').selectAll().execute();
  if (rows.some(({ area, version }) => version > (areas[area]?.length ?? 0)))
    throw fromNewerRelease(`The store in ${place}`);
  const taken = new Map(rows.map(({ area, version }) => [area, version]));
  return Object.entries(areas).flatMap(([area, steps]) =>
    steps.map((step, index) => ({ area, version: index + 1, step })).slice(taken.get(area) ?? 0),
  );
}

/**
 * Brings the schema up to date in one transaction, under a lock, so that replicas may start together and a crash
 * leaves nothing half done. Kysely's own migrator has neither the transaction nor the lock on SQLite.
 */
export async function migrate(db: Kysely<unknown>, areas: Areas, backend: Backend): Promise<void> {
  // A store that is up to date opens without a write. Any fault here shows again below.
  const known = await pendingSteps(db, areas, backend.place).catch(() => undefined);
  if (known?.length === 0) return;

  await db.transaction().execute(async (transaction) => {
    await backend.lockSchema(transaction);
    await transaction.schema
      .createTable('schema_versions')
      .ifNotExists()
      .addColumn('area', 'text', (column) => column.primaryKey())
      .addColumn('version', 'integer', (column) => column.notNull())
      .execute();
    for (const { area, version, step } of await pendingSteps(transaction, areas, backend.place)) {
      await step(transaction);
      await transaction
        .withTables<Versions>()
        .insertInto('schema_versions')
        .values({ area, version })
        .onConflict((conflict) => conflict.column('area').doUpdateSet({ version }))
        .execute();
    }
  });
}

import type { Migrations } from './migration';

export const sessionMigrations: Migrations = [
  async ({ schema }) => {
    await schema
      .createTable('sessions')
      .addColumn('id_hash', 'text', (column) => column.primaryKey())
      .addColumn('identity', 'text', (column) => column.notNull())
      .addColumn('expires_at', 'bigint', (column) => column.notNull())
      .execute();
  },
  async ({ schema }) => {
    await schema.alterTable('sessions').addColumn('sealed_id_token', 'text').execute();
  },
];

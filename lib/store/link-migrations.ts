import type { Migrations } from './migration';

export const linkMigrations: Migrations = [
  async ({ schema }) => {
    await schema
      .createTable('links')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('token_hash', 'text', (column) => column.notNull().unique())
      .addColumn('mode', 'text', (column) => column.notNull())
      .addColumn('cluster', 'text', (column) => column.notNull())
      .addColumn('title', 'text', (column) => column.notNull())
      .addColumn('note', 'text', (column) => column.notNull())
      .addColumn('maker', 'text', (column) => column.notNull())
      .addColumn('scope', 'text', (column) => column.notNull())
      .addColumn('created_at', 'bigint', (column) => column.notNull())
      .addColumn('expires_at', 'bigint', (column) => column.notNull())
      .execute();
    await schema.createIndex('links_by_maker').on('links').column('maker').execute();
    await schema
      .createTable('frozen_views')
      .addColumn('link_id', 'text', (column) => column.primaryKey().references('links.id').onDelete('cascade'))
      .addColumn('view', 'bytea', (column) => column.notNull())
      .execute();
  },
];

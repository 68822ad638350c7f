import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** A folder beside this file, which holds what one release offered and stored. */
export interface Release {
  readonly name: string;
  readonly folder: string;
}

/** The contents of `stored.json`. */
interface Stored {
  readonly cluster: string;
  readonly serveWith: string[];
  readonly at: string;
  readonly causes: string[];
  readonly links: { mode: string; path: string; shows: string[] }[];
}

export const RELEASES: Release[] = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => ({ name, folder: path.join(import.meta.dirname, name) }));

export const readText = ({ folder }: Release, file: string): string => readFileSync(path.join(folder, file), 'utf8');

export const storedBy = (release: Release): Stored => JSON.parse(readText(release, 'stored.json'));

export const snapshotOf = ({ folder }: Release): string => path.join(folder, 'snapshot.yaml.gz');

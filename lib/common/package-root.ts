import path from 'node:path';
import manifest from '../../package.json';

/** This file is two folders deep both as source and bundled into `dist/cli`. */
export const PACKAGE_ROOT = path.resolve(import.meta.dirname, '../..');
export const VERSION = manifest.version;

import { writeFileSync } from 'node:fs';
import path from 'node:path';

/** As in next.config.js. */
export const BASE_PATH_PLACEHOLDER = '/__holdup_base__';

/** Holds, by path, the text of each built file that names the base path. */
export const TEMPLATES_FILE = 'base-path-templates.json';

export function writeTemplates(templates: Record<string, string>, folder: string, basePath: string): void {
  for (const [file, text] of Object.entries(templates))
    writeFileSync(path.join(folder, file), text.replaceAll(BASE_PATH_PLACEHOLDER, basePath));
}

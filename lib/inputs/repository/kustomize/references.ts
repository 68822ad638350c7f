import { isFields, list, type Fields } from '@/lib/kube/fields';
import { foldKey } from './kustomization-file';

/** Gives the path to write in place of a reference, or nothing when the reference must go. */
export type Rewrite = (reference: string) => string | undefined;

/** The keys under which a patch, a replacement, a generator or a built-in plugin names files. */
const PATH_KEYS = new Set(['path', 'paths', 'files', 'envs', 'env', 'targetfilepath']);

export const REMOTE = /^([a-z][\w+.-]*:\/\/|git::|[\w-]+@[\w.-]+[:/]|github\.com[:/])/i;

/** The entry with each file that it names rewritten, or nothing when one of them cannot be read. */
export function rewriteEntry(entry: unknown, rewrite: Rewrite): unknown {
  if (!isFields(entry)) return entry;
  let usable = true;
  const one = (key: string, value: unknown): unknown => {
    if (value == null || value === '') return value;
    // A generator's file may be written as KEY=PATH.
    const [, prefix = '', path = ''] = (key === 'files' ? /^([^=]*=)?(.*)$/s : /^()(.*)$/s).exec(String(value)) ?? [];
    const rewritten = rewrite(path);
    usable &&= rewritten !== undefined;
    return `${prefix}${rewritten}`;
  };
  const rewritten = Object.entries(entry).map(([written, value]) => {
    const key = foldKey(written);
    if (key === 'replacements') return [written, rewriteEntries(value, rewrite)];
    if (!PATH_KEYS.has(key)) return [written, value];
    return [written, Array.isArray(value) ? value.map((item) => one(key, item)) : one(key, value)];
  });
  return usable ? (Object.fromEntries(rewritten) as Fields) : undefined;
}

export const rewriteEntries = (entries: unknown, rewrite: Rewrite): unknown[] =>
  list(entries).flatMap((entry) => rewriteEntry(entry, rewrite) ?? []);

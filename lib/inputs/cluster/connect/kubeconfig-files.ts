import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { messageOf } from '@/lib/common/user-error';
import { fields, isFields, records, text, type Fields } from '@/lib/kube/fields';
import { ClusterError } from '../cluster-error';

/** The entries of one or more kubeconfig files by name, as kubectl spells them, with absolute paths. */
export interface Kubeconfig {
  readonly files: readonly string[];
  readonly currentContext: string;
  readonly contexts: ReadonlyMap<string, Fields>;
  readonly clusters: ReadonlyMap<string, Fields>;
  readonly users: ReadonlyMap<string, Fields>;
}

const PATH_FIELDS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile'];

/** Where kubectl would look. A file that was named must be there, so that a typo is not taken for "no cluster". */
export function kubeconfigFiles(flag: string | undefined): string[] {
  if (flag) return [flag];
  const named = (process.env.KUBECONFIG ?? '').split(path.delimiter).filter(Boolean);
  const present = (named.length ? named : [path.join(homedir(), '.kube', 'config')]).filter(existsSync);
  return present.length ? present : named.slice(0, 1);
}

function parse(file: string): Fields {
  let document: unknown;
  try {
    [document] = loadAll(readFileSync(file, 'utf8'), { schema: CORE_SCHEMA.withTags(mergeTag) });
  } catch (error) {
    // The parser's own message quotes the lines around the fault, which may hold a token.
    const why =
      error instanceof YAMLException
        ? `is not valid YAML: ${error.reason} on line ${(error.mark?.line ?? 0) + 1}`
        : `cannot be read: ${(error as NodeJS.ErrnoException).code === 'ENOENT' ? 'no such file' : messageOf(error)}`;
    throw new ClusterError(`The kubeconfig ${file} ${why}.`, {
      hint: 'Fix it, or choose another with --kubeconfig or KUBECONFIG.',
    });
  }
  if (document != null && !isFields(document)) throw new ClusterError(`${file} is not a kubeconfig.`);
  return fields(document);
}

function withAbsolutePaths(entry: Fields, folder: string): Fields {
  const paths = PATH_FIELDS.filter((key) => text(entry[key])).map((key) => [
    key,
    path.resolve(folder, text(entry[key])),
  ]);
  const exec = fields(entry.exec);
  // A bare command is looked up on PATH.
  const command = /[/\\]/.test(text(exec.command)) && path.resolve(folder, text(exec.command));
  return { ...entry, ...Object.fromEntries(paths), ...(command && { exec: { ...exec, command } }) };
}

/** Merges as kubectl does: the first file to define a name wins. */
export function readKubeconfig(files: readonly string[]): Kubeconfig {
  const documents = files.map((file) => ({ document: parse(file), folder: path.dirname(file) }));
  function entries(kind: 'context' | 'cluster' | 'user') {
    const byName = new Map<string, Fields>();
    for (const { document, folder } of documents) {
      for (const entry of records(document[`${kind}s`])) {
        const name = text(entry.name);
        if (name && !byName.has(name)) byName.set(name, withAbsolutePaths(fields(entry[kind]), folder));
      }
    }
    return byName;
  }
  return {
    files,
    currentContext: documents.map(({ document }) => text(document['current-context'])).find(Boolean) ?? '',
    contexts: entries('context'),
    clusters: entries('cluster'),
    users: entries('user'),
  };
}

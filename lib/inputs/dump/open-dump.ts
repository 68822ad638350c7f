import path from 'node:path';
import { counted } from '@/lib/base/format';
import { UserError } from '@/lib/common/user-error';
import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { isFluxKind } from '@/lib/flux/kinds';
import { kindKey } from '@/lib/kube/group-kind';
import { refOf } from '@/lib/kube/ref';
import { fixedInput } from '../fixed-input';
import type { Input, Observation } from '../input';
import { DumpContents } from './dump-contents';
import { CUT_OFF } from './read-error';
import { readFiles } from './read-files';
import type { SnapshotSpec } from './snapshot-marker';

const MAX_NOTES = 10;
const HOW_TO_DUMP =
  'Make a dump with "holdup snapshot", or with "kubectl get kustomizations,helmreleases,gitrepositories,ocirepositories,helmrepositories,helmcharts.source.toolkit.fluxcd.io -A -o yaml".';

/** Reads files, folders and standard input (`-`) as one cluster. `namespace` is for Flux objects that name none. */
export async function openDump(
  paths: readonly string[],
  { namespace = 'default' }: { namespace?: string } = {},
): Promise<Input> {
  const contents = new DumpContents(namespace);
  await readFiles(paths, (text, file, isInFolder) =>
    isInFolder ? contents.readIfObjects(text, file) : contents.read(text, file),
  );
  const { snapshot, passedOver } = contents;
  const notes = [...quotedFixesNote(snapshot), ...passedOverNote(passedOver), ...contents.notes];
  const source = paths.map((given) => (given === '-' ? 'standard input' : given)).join(', ');
  return fixedInput({
    name: snapshot?.cluster ?? nameOf(paths[0] ?? '-'),
    origin: 'dump',
    notes:
      notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), `And ${notes.length - MAX_NOTES} more notes.`] : notes,
    observation: observationOf(contents, source),
  });
}

function passedOverNote(files: readonly string[]): string[] {
  if (!files.length) return [];
  const which = files.length > 1 ? `hold no objects, such as ${files[0]}` : `holds no objects: ${files[0]}`;
  return [`Skipped ${counted(files.length, 'file')} that ${which}.`];
}

function observationOf(contents: DumpContents, source: string): Observation {
  const { snapshot, objectsRead } = contents;
  const objects = [...contents.objects.values()];
  if (snapshot && objectsRead < snapshot.objects)
    throw new UserError(`${source} holds ${objectsRead} of the snapshot's ${snapshot.objects} objects: ${CUT_OFF}.`);
  if (snapshot && objectsRead > snapshot.objects)
    throw new UserError(`${source} holds a snapshot and other objects too.`, 'Open the snapshot by itself.');
  if (!objects.some((object) => isFluxKind(refOf(object))))
    throw new UserError(
      [`There is no Flux object in ${source}: ${emptiness(contents)}.`, ...contents.notes.slice(0, 1)].join('\n'),
      HOW_TO_DUMP,
    );
  if (snapshot) {
    const { coverage, repository, findings, spokes, observedAt } = snapshot;
    return { objects, coverage, now: Date.parse(observedAt), repository, findings, spokes };
  }
  const coverage = coverageOfDump(objects);
  const forbidden = [...contents.forbidden].map((kind) => [kindKey(kind), { status: 'forbidden' }] as const);
  return {
    objects,
    coverage: { ...coverage, kinds: { ...coverage.kinds, ...Object.fromEntries(forbidden) } },
    now: observedAtOf(objects),
  };
}

function emptiness({ objectsRead, sawChatter }: DumpContents): string {
  if (objectsRead) return `it holds only objects of other kinds (${objectsRead})`;
  return sawChatter ? 'it holds text, but not what "-o yaml" or "-o json" prints' : 'it holds no Kubernetes object';
}

const nameOf = (given: string) =>
  given === '-' ? 'stdin' : path.basename(path.resolve(given)).replace(/(?<=.)(\.(ya?ml|json|txt))?(\.gz)?$/i, '');

/** Anyone may have edited the file on its way, and its findings are shown like Holdup's own. */
const quotedFixesNote = (snapshot: SnapshotSpec | undefined): string[] =>
  snapshot?.findings?.some(({ parts }) => parts.fix.some(({ command }) => command))
    ? ['Some findings and their commands are copied from the snapshot file. Read each command before you run it.']
    : [];

import { groupBy } from '../../../base/collections';
import { counted } from '../../../base/format';
import { pruneWarning } from '../../../report/prune-warning';
import { findingText, type Finding, type FixStep } from '../../../report/report';
import { quote, say } from '../../../base/sentence';
import { mention } from '../../../report/words';
import { appliersOf, type BuildRecord, type BuildRecords } from './build-record';

interface Overlap {
  readonly parent: BuildRecord;
  readonly child: BuildRecord;
  readonly files: readonly string[];
}

export function orderBypassed(records: BuildRecords): Finding[] {
  const filesOf = new Map(
    [...records.values()].map((record) => [record, new Set(record.build?.objects.map(({ file }) => file))]),
  );
  const overlaps = [...records.values()].flatMap((child) =>
    appliersOf(child, records).flatMap((parent) => {
      const files = ownFiles(child).filter((file) => filesOf.get(parent)?.has(file));
      return files.length ? { parent, child, files } : [];
    }),
  );
  return [...groupBy(overlaps, ({ parent }) => parent).values()].flatMap(findingFor);
}

/** A parent must apply the child's own definition, and often its namespace: neither undoes an order. */
function ownFiles({ id, build, location }: BuildRecord): string[] {
  const isOwn = (object: { id: string; file: string; inPath: boolean }) =>
    object.inPath && object.id !== id && !object.id.startsWith('Namespace/') && object.file !== location?.file;
  return [...new Set(build?.objects.filter(isOwn).map(({ file }) => file))];
}

function findingFor(overlaps: readonly Overlap[]): Finding[] {
  const ordered = overlaps.filter(({ child }) => child.dependsOn.length);
  const [first] = ordered;
  if (!first) return [];
  const { parent, child, files } = first;
  const others = ordered.length > 1 ? ` The same goes for ${counted(ordered.length - 1, 'more Kustomization')}.` : '';
  return [
    {
      code: 'order-bypassed',
      severity: 'warning',
      nodes: [...new Set([parent, ...[...ordered, ...overlaps].map((overlap) => overlap.child)].map(({ id }) => id))],
      ...findingText({
        message: say`${mention(parent.id)} itself applies ${quote(child.id, files[0] ?? '')}, a file of ${mention(child.id)}, without waiting for ${mention(child.dependsOn[0] ?? '')}, so that dependsOn has no effect.${others}`,
        fix: [fixFor(parent, overlaps), ...(parent.prunes ? [{ text: pruneWarning(mention(parent.id)) }] : [])],
      }),
      location: parent.location ?? child.location,
    },
  ];
}

function fixFor({ id, build }: BuildRecord, overlaps: readonly Overlap[]): FixStep {
  const inFolder = (name: string) => (build?.path === '.' ? name : `${build?.path}/${name}`);
  const taken = overlaps.flatMap(({ files }) => files);
  const isTaken = (entry: string) => taken.some((file) => `/${file}/`.includes(`/${inFolder(entry)}/`));
  // A folder that also defines the child has to stay, so its own kustomization file is the one to edit.
  const defining = overlaps.flatMap(({ child }) => child.location?.file ?? []);
  const tangled = build?.scanned?.some(
    (entry) => isTaken(entry) && defining.some((file) => file.startsWith(`${inFolder(entry)}/`)),
  );
  if (!build?.scanned || tangled) {
    const folders = overlaps.map(({ child }) => `./${child.build?.path}`).join(', ');
    return {
      text: say`Remove ${quote(id, folders)} from the resources of the kustomization files under ${quote(id, `./${build?.path}`)}.`,
    };
  }
  const kept = build.scanned
    .filter((entry) => !isTaken(entry))
    .map((entry) => `  - ${/^[\w./-]+$/.test(entry) ? entry : JSON.stringify(entry)}`);
  return {
    text: say`Without a kustomization file Flux applies every folder below the path. Add ${quote(id, inFolder('kustomization.yaml'))}:`,
    yaml: ['apiVersion: kustomize.config.k8s.io/v1beta1', 'kind: Kustomization', 'resources:', ...kept].join('\n'),
    names: [id],
  };
}

import path from 'node:path';
import { UserError } from '@/lib/common/user-error';
import { idOfObject } from '@/lib/kube/ref';
import { fixedInput } from '../fixed-input';
import type { Input } from '../input';
import type { Followed } from './entries/follow';
import { observationOf } from './observe';
import { readClusters, type RepositoryOptions } from './entries/read-clusters';

/** One input for each cluster of a checkout, named after its entry path. */
export async function openRepository(options: RepositoryOptions): Promise<Input[]> {
  const clusters = await readClusters(options);
  const unread = clusters.flatMap((cluster) => whyUnread(cluster) ?? []);
  // With nothing read, "no findings" would be a false comfort.
  if (unread.length === clusters.length) throw new UserError(unread.join('\n'));
  const now = Date.now();
  return clusters
    .filter((cluster) => !whyUnread(cluster))
    .map((cluster) =>
      fixedInput({
        name: cluster.entry.path === '.' ? path.basename(path.resolve(options.repo ?? '.')) : cluster.entry.path,
        origin: 'repository',
        notes: [...unread, ...notesOn(cluster, options)],
        observation: observationOf(cluster, now),
      }),
    );
}

function whyUnread({ entry, outputs }: Followed): string | undefined {
  const root = outputs.get(idOfObject(entry.root.object));
  if (root?.objects?.length || root?.failure) return undefined;
  return `Nothing could be read from ${entry.path}: ${root?.gaps[0]?.reason ?? 'it holds no manifests'}.`;
}

function notesOn({ entry, declared }: Followed, { source }: RepositoryOptions): string[] {
  const rootId = idOfObject(entry.root.object);
  const assumed = entry.basis === 'assumed' && declared.get(rootId) === entry.root;
  const everything = JSON.stringify([...declared.values()].map(({ object }) => (source?.size ? object.spec : null)));
  return [
    ...(assumed ? [`No root Kustomization is declared for ${entry.path}, so ${rootId} is assumed.`] : []),
    ...[...(source?.keys() ?? [])]
      .filter((name) => !everything.includes(JSON.stringify(name.split('/').at(-1))))
      .map((name) => `Nothing in ${entry.path} uses the source ${name} that --source names.`),
  ];
}

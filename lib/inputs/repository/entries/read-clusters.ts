import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '@/lib/common/user-error';
import { Builder } from '../kustomize/builder';
import { readCheckout, type Checkout } from '../checkout/checkout';
import { FLUX_SYSTEM, type Entry } from './entry';
import { cleanPath, isWithin } from '../checkout/file-tree';
import { EntryFinder } from './find-entries';
import { pathOf } from '../flux-refs';
import { follow, type Followed } from './follow';
import { followEach } from './follow-each';
import { Kustomize } from '../kustomize/kustomize';
import { Progress } from '../kustomize/progress';
import { Renderer } from '../render/renderer';
import type { RepositoryValues } from '../settings';
import { Sources } from '../sources/sources';

export type RepositoryOptions = Partial<RepositoryValues>;

/** Follows each cluster of a checkout by itself. */
export async function readClusters(options: RepositoryOptions, progress = new Progress()): Promise<Followed[]> {
  const checkout = readCheckout(options.repo ?? '.');
  const mapped = new Map(
    [...(options.source ?? [])].map(([name, folder]) => [name, readCheckout(folder, checkout.directory)]),
  );
  const entries = entriesOf(checkout, options.path);
  const kustomize = new Kustomize();
  try {
    const builder = new Builder(kustomize, options.remoteBases ?? false, progress);
    const renderer = new Renderer(builder, new Sources(checkout, mapped), options.var ?? new Map());
    return await followEach(entries, (entry) => follow(entry, checkout.tree, renderer));
  } finally {
    kustomize.close();
    progress.end();
  }
}

function entriesOf({ tree, directory }: Checkout, asked: string | undefined): Entry[] {
  const finder = new EntryFinder(tree);
  const here = `/${directory.replaceAll(path.sep, '/')}`;
  const above = finder.kustomizations.find(
    ({ object }) =>
      object.metadata.name === FLUX_SYSTEM && !tree.isFolder(pathOf(object)) && here.endsWith(`/${pathOf(object)}`),
  );
  if (above && !existsSync(path.join(directory, '.git')))
    throw new UserError(
      `${directory} is a cluster's folder, not the root of its checkout.`,
      `Give the root to --repo, and add --path ${pathOf(above.object)}.`,
    );
  if (asked === undefined) {
    const entries = finder.all();
    if (entries.length) return entries;
    throw new UserError(
      `No cluster entry point was found in ${directory}.`,
      'Holdup looks for a Kustomization whose path holds its own definition, a FluxInstance, and clusters/NAME folders. Name the folder that Flux applies first with --path.',
    );
  }
  const entry = [asked, path.relative(directory, asked)]
    .map((written) => written.replaceAll(path.sep, '/'))
    .filter((written) => !isWithin(path.posix.normalize(written), '..'))
    .map(cleanPath)
    .find(tree.isFolder);
  if (entry !== undefined) return [finder.at(entry)];
  const known = finder.all().map((found) => found.path);
  throw new UserError(
    `--path ${asked} is not a folder in ${directory}.`,
    known.length ? `Its entry points are: ${known.join(', ')}.` : undefined,
  );
}

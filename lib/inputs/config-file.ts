import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { labelSelector } from '@/lib/api/link-request';
import { UserError } from '@/lib/common/user-error';
import { NAMESPACE_NAME } from '@/lib/kube/ref';
import type { Acceptance } from '@/lib/report/accept-findings';
import { FINDING_TITLES } from '@/lib/report/finding-titles';
import type { FindingCode } from '@/lib/report/report';
import { remoteEntry, type RemoteEntry } from './cluster/spoke-settings';
import { decode } from './dump/decode';
import { parseYaml } from './dump/parse-yaml';
import { ReadError } from './dump/read-error';

const DEFAULT_NAME = '.holdup.yaml';

export const NOTIFY_FORMATS = ['slack', 'json'] as const;

const route = z
  .strictObject({
    url: z.string().optional(),
    urlFromEnv: z.string().min(1).optional(),
    format: z.enum(NOTIFY_FORMATS).optional(),
    cluster: z.string().min(1).optional(),
    namespaces: z.array(z.string().regex(NAMESPACE_NAME, 'must be the name of a namespace')).min(1).optional(),
    selector: labelSelector.optional(),
  })
  .refine(({ url, urlFromEnv }) => !url !== !urlFromEnv, 'must have either url or urlFromEnv');

export type ConfiguredRoute = z.output<typeof route>;

const fileSchema = z.strictObject({
  notify: z.array(route).nullish(),
  remotes: z.array(remoteEntry).nullish(),
  accept: z
    .array(
      z.strictObject({
        code: z.enum(Object.keys(FINDING_TITLES) as FindingCode[]),
        node: z.string().regex(/[/*]/, 'must be a node id, such as Kustomization/flux-system/apps').optional(),
        reason: z.string().optional(),
      }),
    )
    .nullish(),
});

interface Place {
  readonly config?: string;
  readonly repo?: string;
}

/** The documents of `--config`, or else of `.holdup.yaml` in the checkout or the current folder. */
async function loadConfig({ config, repo }: Place): Promise<z.output<typeof fileSchema>[]> {
  const file = config ?? path.join(repo ?? '.', DEFAULT_NAME);
  // A link in a checkout may lead out of it.
  if (!config && !(await lstat(file).catch(() => undefined))?.isFile()) return [];
  let documents;
  try {
    documents = parseYaml(decode(await readFile(file)));
  } catch (error) {
    const problem = error instanceof ReadError ? error : new ReadError((error as Error).message);
    throw new UserError(`Cannot read ${problem.in(file)}.`);
  }
  return documents.map((document) => {
    const { data, error } = fileSchema.safeParse(document ?? {});
    if (error) throw new UserError(`${file} is not a valid config file.`, z.prettifyError(error));
    return data;
  });
}

export const loadAccepted = async (place: Place): Promise<Acceptance[]> =>
  (await loadConfig(place)).flatMap(({ accept }) => accept ?? []);

/** Only from a file that was named: a pull request must not be able to choose which of your contexts are read. */
export const loadRemotes = async ({ config }: Place): Promise<RemoteEntry[]> =>
  config ? (await loadConfig({ config })).flatMap(({ remotes }) => remotes ?? []) : [];

/** Only from a file that was named: one that lies in a checkout must not be able to send a cluster's state anywhere. */
export const loadRoutes = async ({ config }: Place): Promise<ConfiguredRoute[]> =>
  config ? (await loadConfig({ config })).flatMap(({ notify }) => notify ?? []) : [];

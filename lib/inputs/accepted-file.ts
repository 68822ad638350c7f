import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { UserError } from '@/lib/common/user-error';
import type { Acceptance } from '@/lib/report/accept-findings';
import { FINDING_TITLES } from '@/lib/report/finding-titles';
import type { FindingCode } from '@/lib/report/report';
import { decode } from './dump/decode';
import { parseYaml } from './dump/parse-yaml';
import { ReadError } from './dump/read-error';

const DEFAULT_NAME = '.holdup.yaml';

const fileSchema = z.strictObject({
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

/** The findings that `--config` accepts, or else `.holdup.yaml` in the checkout or the current folder. */
export async function loadAccepted({ config, repo }: { config?: string; repo?: string }): Promise<Acceptance[]> {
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
  return documents.flatMap((document) => {
    const { data, error } = fileSchema.safeParse(document ?? {});
    if (error) throw new UserError(`${file} is not a valid list of accepted findings.`, z.prettifyError(error));
    return data.accept ?? [];
  });
}

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { HELM_GROUP, KUSTOMIZE_GROUP, SOURCE_GROUP } from '@/lib/flux/groups';
import { FLUX_KINDS } from '@/lib/flux/kinds';
import type { ApiServer } from '@/test/support/api-server';
import { toolPath } from '@/test/support/tools';
import { median, repeat, timed } from './measure';

const VERSIONS: Readonly<Record<string, string>> = {
  [KUSTOMIZE_GROUP]: 'v1',
  [HELM_GROUP]: 'v2',
  [SOURCE_GROUP]: 'v1',
};

const FLUX_PATHS = FLUX_KINDS.flatMap(({ group, resource }) =>
  VERSIONS[group] ? `/apis/${group}/${VERSIONS[group]}/${resource}` : [],
);
/** What the fleet's health checks wait for, and so what a complete answer needs beside the Flux kinds. */
const CHECKED_PATHS = ['/apis/apps/v1/deployments'];

async function listInPages(api: ApiServer, path: string): Promise<void> {
  let token: string | undefined = '';
  do {
    const query: URLSearchParams = new URLSearchParams({ limit: '500', continue: token });
    token = (await api.request<{ metadata: { continue?: string } }>('GET', `${path}?${query}`)).metadata.continue;
  } while (token);
}

async function fluxGetAll(api: ApiServer): Promise<void> {
  const args = ['get', 'all', '-A', '--kubeconfig', api.kubeconfig, '--timeout=5m'];
  const { stdout } = await promisify(execFile)(toolPath('flux'), args, {
    maxBuffer: 1 << 30,
    env: { ...process.env, HOME: api.folder },
  });
  if (!stdout.includes('kustomization/flux-system')) throw new Error(`flux listed nothing:\n${stdout}`);
}

/** What Holdup is held against, in milliseconds. */
export async function measureBaselines(api: ApiServer, runs: number) {
  const medianOf = async (work: () => Promise<unknown>) => {
    await work();
    return median(await repeat(runs, () => timed(work)));
  };
  const list = (paths: string[]) => () => Promise.all(paths.map((path) => listInPages(api, path)));
  return {
    fluxKinds: await medianOf(list(FLUX_PATHS)),
    sameKinds: await medianOf(list([...FLUX_PATHS, ...CHECKED_PATHS])),
    fluxGet: await medianOf(() => fluxGetAll(api)),
  };
}

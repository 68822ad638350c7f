import { beforeAll, vi } from 'vitest';
import { idOfObject } from '@/lib/kube/ref';
import { analyse } from '@/lib/analysis/analyse';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { openRepository } from '@/lib/inputs/repository/open-repository';
import { bootstrap, folderOf, kustomization } from './checkout';
import { hasTools, pathWithTools } from './tools';

/** Puts the real kustomize on this process's PATH. False where it cannot be had. */
export function withKustomize(): boolean {
  beforeAll(() => void vi.stubEnv('PATH', pathWithTools()));
  return hasTools('kustomize');
}

export const reportOf = (observation) => analyse({ ...observation, evaluator: celEvaluator }).report;

/** The one cluster of a checkout, given as a folder or as its files. */
export async function readCheckout(checkout: string | Parameters<typeof folderOf>[0], options = {}) {
  const inputs = await openRepository({
    repo: typeof checkout === 'string' ? checkout : folderOf(checkout),
    ...options,
  });
  if (inputs.length !== 1) throw new Error(`Found ${inputs.map(({ name }) => name).join(' and ')}`);
  const [{ name, notes, observe }] = inputs;
  const observation = observe();
  return {
    name,
    notes,
    observation,
    report: reportOf(observation),
    /** The checkout's own, without those of the analysis. */
    findings: observation.findings,
    ...observation.repository,
    object: (id: string) => observation.objects.find((object) => idOfObject(object) === id),
  };
}

export const APPS = 'Kustomization/flux-system/apps';

/** A bootstrapped cluster with one Kustomization, of `./apps`. */
export const withApps = (files, spec = {}, source = {}) => ({
  ...bootstrap('clusters/prod', source),
  'clusters/prod/apps.yaml': kustomization('apps', './apps', spec),
  ...files,
});

export const namesApplied = ({ applies }, id = APPS) => applies[id].map((applied) => applied.split('/').at(-1)).sort();

import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeObject } from '@/lib/kube/object';
import type { Report } from '@/lib/report/report';
import { startApiServer } from '@/test/support/api-server';
import { startHoldup } from '@/test/support/holdup';
import { measureBaselines } from './baselines';
import { FLEET_CAUSES, generateFleet } from './fleet';

export interface Settings {
  readonly size: number;
  readonly runs: number;
  readonly churnMinutes: number;
}

export type Stand = Awaited<ReturnType<typeof setUpStand>>;
export type Served = Awaited<ReturnType<Stand['serve']>>;

/** A fast answer counts only if it is the right one. */
export function checkCauses({ causes }: Pick<Report, 'causes'>): void {
  if (causes.length === FLEET_CAUSES) return;
  const found = causes.map((cause) => `  ${cause.summary}`).slice(0, 20);
  throw new Error(`The fleet has ${FLEET_CAUSES} incidents, but Holdup names ${causes.length}:\n${found.join('\n')}`);
}

export async function firstCauses(clusterUrl: string): Promise<Pick<Report, 'causes'>> {
  for (const deadline = Date.now() + 300_000; ; await sleep(25)) {
    const response = await fetch(`${clusterUrl}/causes`);
    const body = await response.json();
    if (response.ok) return body;
    if (Date.now() > deadline) throw new Error(`Holdup gave no answer: ${JSON.stringify(body)}`);
  }
}

/** A real API server that holds a fleet, written through its API as controllers would. */
export async function setUpStand(settings: Settings) {
  const api = await startApiServer();
  const fleet: KubeObject[] = generateFleet({ size: settings.size, now: Date.now() });
  await api.load(fleet);
  let baselines: ReturnType<typeof measureBaselines> | undefined;

  /** Resolves at the first complete answer. */
  async function serve() {
    const holdup = await startHoldup(['--kubeconfig', api.kubeconfig]);
    const cluster = `${holdup.url}/api/v1/clusters/test`;
    try {
      checkCauses(await firstCauses(cluster));
    } catch (error) {
      await holdup.stop();
      throw error;
    }
    return { ...holdup, cluster, page: `${holdup.url}/clusters/test` };
  }

  return {
    ...settings,
    api,
    fleet,
    serve,
    baselines: () => (baselines ??= measureBaselines(api, settings.runs)),
  };
}

export async function withServer<Result>(stand: Stand, work: (served: Served) => Promise<Result>): Promise<Result> {
  const served = await stand.serve();
  try {
    return await work(served);
  } finally {
    await served.stop();
  }
}

import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { loadAll } from 'js-yaml';
import { at, records, text } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { freePort } from '../../support/free-port';
import { toolPath } from '../../support/tools';
import { type Program, startProgram } from './programs';

export const CONTROLLERS = ['source-controller', 'kustomize-controller', 'helm-controller'];

export type Controllers = ReturnType<typeof createControllers>;

const containerOf = (podSpec: unknown) => records(at(podSpec, 'containers'))[0] as { args: string[] };

/** What `flux install` would apply. */
export function fluxManifests(): KubeObject[] {
  const args = ['install', '--export', '--network-policy=false', `--components=${CONTROLLERS.join(',')}`];
  return loadAll(execFileSync(toolPath('flux'), args, { encoding: 'utf8', maxBuffer: 1 << 26 })).filter(isKubeObject);
}

/** A controller's Deployment with a story's flags, and with retries that keep the story short. */
export function withFlags(deployment: KubeObject, flags: readonly string[] = []): KubeObject {
  const copy = structuredClone(deployment);
  containerOf(at(copy.spec, 'template', 'spec')).args.push('--requeue-dependency=2s', '--max-retry-delay=5s', ...flags);
  return copy;
}

/** Runs the real controller for each Pod of Flux's Deployments, with the Pod's flags and every address on loopback. */
export function createControllers(folder: string, kubeconfig: string, storageAddress: string) {
  const running = new Map<unknown, { program: Program; health: string }>();

  async function start(pod: KubeObject, name: string) {
    // As an emptyDir does, it outlives the container but not the Pod.
    const home = path.join(folder, 'pods', text(pod.metadata.uid));
    const [scratch, data] = [path.join(home, 'tmp'), path.join(home, 'data')];
    for (const volume of [scratch, data]) mkdirSync(volume, { recursive: true });
    const health = `127.0.0.1:${await freePort()}`;
    const storage = [
      `--storage-path=${data}`,
      `--storage-addr=${storageAddress}`,
      `--storage-adv-addr=${storageAddress}`,
    ];
    const args = [
      ...containerOf(pod.spec).args,
      ...['--enable-leader-election=false', '--events-addr=', '--metrics-addr=0', `--health-addr=${health}`],
      ...(name === 'source-controller' ? storage : []),
    ];
    const env = { KUBECONFIG: kubeconfig, RUNTIME_NAMESPACE: 'flux-system', HOME: home, TMPDIR: scratch };
    running.set(pod.metadata.uid, { program: startProgram(name, args, env), health });
  }

  async function stop(uid: unknown) {
    await running.get(uid)?.program.stop();
    running.delete(uid);
  }

  return {
    /** Starts the Pod's controller if need be, and tells whether it is ready. Any other Pod is ready at once. */
    async run(pod: KubeObject): Promise<boolean> {
      const name = text(at(pod.metadata, 'labels', 'app'));
      if (!CONTROLLERS.includes(name)) return true;
      if (!running.has(pod.metadata.uid)) await start(pod, name);
      const answer = await fetch(`http://${running.get(pod.metadata.uid)?.health}/readyz`).catch(() => undefined);
      return answer?.ok ?? false;
    },
    stop: (pod: KubeObject) => stop(pod.metadata.uid),
    stopAll: () => Promise.all([...running.keys()].map(stop)),
  };
}

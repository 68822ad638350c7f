/** What becomes of a container. An image that a story does not list `runs`. */
export type Fate =
  'runs' | 'starts-slowly' | 'is-not-in-the-registry' | 'crashes' | 'runs-out-of-memory' | 'fails-probe';

export interface Stage {
  /** Without it, the container stays so. After a last stage that has it, the container is restarted. */
  readonly seconds?: number;
  readonly waiting?: { readonly reason: string; readonly message?: string };
  readonly terminated?: { readonly reason: string; readonly exitCode: number };
  readonly ready?: true;
  readonly warning?: readonly [reason: string, message: string];
}

export const CREATING: Stage = { seconds: 0.5, waiting: { reason: 'ContainerCreating' } };
const STARTING: Stage = { seconds: 1 };

interface Container {
  readonly name: string;
  readonly image: string;
  /** As the kubelet writes it: `name_namespace(uid)`. */
  readonly pod: string;
  readonly restarts: boolean;
}

/** In the kubelet's own words. A stage that is neither waiting nor terminated is running. */
export function stagesOf(fate: Fate, { name, image, pod, restarts }: Container): readonly Stage[] {
  const done: Stage = restarts ? { ready: true } : { terminated: { reason: 'Completed', exitCode: 0 } };
  const notFound = `rpc error: code = NotFound desc = failed to pull and unpack image "${image}": failed to resolve reference "${image}": ${image}: not found`;
  const backOff: Stage = {
    seconds: 10,
    waiting: { reason: 'CrashLoopBackOff', message: `back-off 10s restarting failed container=${name} pod=${pod}` },
    warning: ['BackOff', `Back-off restarting failed container ${name} in pod ${pod}`],
  };
  const dies = (terminated: Stage['terminated']) =>
    restarts ? [STARTING, { seconds: 1, terminated }, backOff] : [STARTING, { terminated }];

  switch (fate) {
    case 'runs':
      return [STARTING, done];
    case 'starts-slowly':
      return [{ seconds: 8, warning: ['Unhealthy', 'Readiness probe failed: connect: connection refused'] }, done];
    case 'fails-probe':
      return [STARTING, { warning: ['Unhealthy', 'Readiness probe failed: HTTP probe failed with statuscode: 503'] }];
    case 'crashes':
      return dies({ reason: 'Error', exitCode: 1 });
    case 'runs-out-of-memory':
      return dies({ reason: 'OOMKilled', exitCode: 137 });
    case 'is-not-in-the-registry':
      return [
        {
          seconds: 2,
          waiting: { reason: 'ErrImagePull', message: notFound },
          warning: ['Failed', `Failed to pull image "${image}": ${notFound}`],
        },
        {
          seconds: 10,
          waiting: {
            reason: 'ImagePullBackOff',
            message: `Back-off pulling image "${image}": ErrImagePull: ${notFound}`,
          },
          warning: ['Failed', 'Error: ImagePullBackOff'],
        },
      ];
  }
}

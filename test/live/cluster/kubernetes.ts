import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startApiServer } from '../../support/api-server';
import { until } from '../../support/until';
import { addNode } from './kubelet';
import { startProgram } from './programs';

export const SERVICE_PREFIX = '127.96.';

const CONTROLLERS = [
  ...['deployment', 'replicaset', 'statefulset', 'daemonset', 'job', 'garbagecollector', 'namespace'],
  ...['resourcequota', 'persistentvolume-binder', 'pvc-protection'],
];

/** As on GKE, a Pod may have a system priority only where a quota allows it. */
const ADMISSION = {
  apiVersion: 'apiserver.config.k8s.io/v1',
  kind: 'AdmissionConfiguration',
  plugins: [
    {
      name: 'ResourceQuota',
      configuration: {
        apiVersion: 'apiserver.config.k8s.io/v1',
        kind: 'ResourceQuotaConfiguration',
        limitedResources: [
          {
            resource: 'pods',
            matchScopes: [{ scopeName: 'PriorityClass', operator: 'In', values: ['system-cluster-critical'] }],
          },
        ],
      },
    },
  ],
};

/** etcd, the API server with Flux's CRDs, the controller manager, the scheduler and one Node. */
export async function startKubernetes(folder: string) {
  const admission = path.join(folder, 'admission.json');
  writeFileSync(admission, JSON.stringify(ADMISSION));
  const flags = [`--service-cluster-ip-range=${SERVICE_PREFIX}0.0/16`, `--admission-control-config-file=${admission}`];
  const server = await startApiServer({ flags });
  const common = [`--kubeconfig=${server.kubeconfig}`, '--secure-port=0', '--leader-elect=false'];
  const programs = [
    startProgram('kube-controller-manager', [...common, `--controllers=${CONTROLLERS.join(',')}`]),
    startProgram('kube-scheduler', common),
  ];
  await addNode(server.request);

  /** Oldest first, so that an owner comes before what it would make again. */
  async function storedKeys(): Promise<string[]> {
    const range = { key: btoa('/registry/'), range_end: btoa('/registry0'), keys_only: true };
    const body = JSON.stringify({ ...range, sort_target: 'CREATE', sort_order: 'ASCEND' });
    const response = await fetch(`${server.etcd.url}/v3/kv/range`, { method: 'POST', body });
    return ((await response.json()) as { kvs: { key: string }[] }).kvs.map(({ key }) => atob(key));
  }
  const atStart = new Set(await storedKeys());

  return {
    ...server,
    /** Removes all that was made since the start. Through the API, finalizers would keep it. */
    reset: () =>
      until('the cluster is empty', async () => {
        const made = (await storedKeys()).filter((key) => !atStart.has(key));
        for (const key of made) await server.etcd.remove(key);
        return made.length === 0;
      }),
    async stop() {
      await Promise.all(programs.map((program) => program.stop()));
      await server.stop();
    },
  };
}

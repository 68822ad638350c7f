import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { freePort } from '../free-port';
import { adminClient } from './admin-client';
import { startDaemon, type Daemon } from './daemon';
import { startEtcd } from './etcd';

export interface ControlPlaneOptions {
  /** The groups of each user beside `admin`. They have no rights until some are granted. */
  readonly users?: Readonly<Record<string, readonly string[]>>;
  /** More flags for kube-apiserver. */
  readonly flags?: readonly string[];
}

/** etcd and kube-apiserver on loopback, with no controllers. */
export async function startControlPlane({ users = {}, flags = [] }: ControlPlaneOptions) {
  const folder = mkdtempSync(path.join(tmpdir(), 'holdup-kube-'));
  function write(name: string, content: string | Buffer) {
    writeFileSync(path.join(folder, name), content, { mode: 0o600 });
    return path.join(folder, name);
  }

  const secret = randomUUID();
  const tokenOf = (user: string) => `${secret}-${Buffer.from(user).toString('hex')}`;
  const tokens = Object.entries({ ...users, admin: ['system:masters'] }).map(
    ([user, groups]) => `${tokenOf(user)},${user},${user}${groups.length ? `,"${groups.join(',')}"` : ''}\n`,
  );
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const signingKey = write('signing.key', privateKey.export({ type: 'sec1', format: 'pem' }));

  const etcd = await startEtcd(folder);
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const caFile = path.join(folder, 'apiserver.crt');
  const admin = adminClient(url, caFile, tokenOf('admin'));
  const args = [
    `--etcd-servers=${etcd.url}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${port}`,
    `--cert-dir=${folder}`,
    `--token-auth-file=${write('tokens.csv', tokens.join(''))}`,
    '--authorization-mode=RBAC',
    '--service-account-issuer=https://kubernetes.default.svc',
    `--service-account-key-file=${signingKey}`,
    `--service-account-signing-key-file=${signingKey}`,
    '--service-cluster-ip-range=10.0.0.0/16',
    '--endpoint-reconciler-type=none',
    // Nothing here makes default ServiceAccounts or serves a webhook.
    '--disable-admission-plugins=ServiceAccount,ValidatingAdmissionWebhook,MutatingAdmissionWebhook',
    '--profiling=false',
    ...flags,
  ];

  let server: Daemon | undefined;
  const kill = async (signal?: NodeJS.Signals) => server?.kill(signal);
  async function restart(moreFlags: readonly string[] = []) {
    await kill();
    server = await startDaemon(
      'kube-apiserver',
      [...args, ...moreFlags],
      async () => (await admin.send('GET', '/readyz')) === 'ok',
    );
  }
  async function stop() {
    admin.close();
    await Promise.all([kill(), etcd.kill()]);
    rmSync(folder, { recursive: true, force: true });
  }

  await restart().catch(async (error) => {
    await stop();
    throw error;
  });
  return { url, port, folder, caFile, etcd, request: admin.send, tokenOf, write, kill, restart, stop };
}

export type ControlPlane = Awaited<ReturnType<typeof startControlPlane>>;

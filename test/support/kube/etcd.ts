import path from 'node:path';
import { freePort } from '../free-port';
import { startDaemon } from './daemon';

const base64 = (text: string) => Buffer.from(text).toString('base64');

export async function startEtcd(folder: string) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const peer = `http://127.0.0.1:${await freePort()}`;

  async function call(method: string, body: object) {
    const response = await fetch(`${url}/v3/kv/${method}`, { method: 'POST', body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`etcd ${method}: ${await response.text()}`);
    return (await response.json()) as { header: { revision: string } };
  }

  const daemon = await startDaemon(
    'etcd',
    [
      `--data-dir=${path.join(folder, 'etcd')}`,
      `--listen-client-urls=${url}`,
      `--advertise-client-urls=${url}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
      '--unsafe-no-fsync',
    ],
    async () => Boolean(await call('range', { key: base64('/') })),
  );

  return {
    url,
    kill: daemon.kill,
    put: (key: string, value: object) => call('put', { key: base64(key), value: base64(JSON.stringify(value)) }),
    remove: (key: string) => call('deleterange', { key: base64(key) }),
    /** Forgets all past revisions, so that no watch can resume from one. */
    async compact() {
      const { header } = await call('put', { key: base64('/compacted'), value: '' });
      await call('compaction', { revision: header.revision, physical: true });
    },
  };
}

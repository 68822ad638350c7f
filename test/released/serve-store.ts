import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { startHoldup } from '../support/holdup';
import { snapshotOf, storedBy, type Release } from './releases';

export interface Served {
  readonly url: string;
  stop(): Promise<void>;
}

/** Serves a copy of the release's database, with the input whose flags `inputIn` gives. */
async function serveStore(release: Release, inputIn: (dataDir: string) => string[]): Promise<Served> {
  const dataDir = mkdtempSync(path.join(tmpdir(), 'holdup-released-'));
  for (const file of readdirSync(release.folder).filter((name) => name.startsWith('holdup.db')))
    writeFileSync(
      path.join(dataDir, path.basename(file, '.gz')),
      gunzipSync(readFileSync(path.join(release.folder, file))),
    );
  const { cluster, serveWith } = storedBy(release);
  const holdup = await startHoldup([...serveWith, ...inputIn(dataDir), '--cluster-name', cluster], {
    env: { HOLDUP_DATA_DIR: dataDir },
  });
  return {
    url: holdup.url,
    async stop() {
      await holdup.stop();
      rmSync(dataDir, { recursive: true });
    },
  };
}

/** The snapshot stands in for the cluster, so that live links and embeds have something to show. */
export const serveLinks = (release: Release): Promise<Served> =>
  serveStore(release, () => ['--from', snapshotOf(release)]);

/** Only a cluster has a history. This one is down, so nothing is added to what the release stored. */
export async function serveHistory(release: Release): Promise<Served> {
  const apiServer = createServer((_, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
  await once(apiServer.unref(), 'listening');
  const server = `http://127.0.0.1:${(apiServer.address() as AddressInfo).port}`;
  const served = await serveStore(release, (dataDir) => {
    const kubeconfig = path.join(dataDir, 'kubeconfig');
    const contents = {
      'current-context': 'down',
      contexts: [{ name: 'down', context: { cluster: 'down', user: 'nobody' } }],
      clusters: [{ name: 'down', cluster: { server, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'nobody', user: {} }],
    };
    writeFileSync(kubeconfig, JSON.stringify(contents));
    return ['--kubeconfig', kubeconfig];
  });
  return { url: served.url, stop: () => served.stop().finally(() => apiServer.close()) };
}

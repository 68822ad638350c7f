import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { startHoldup } from '@/test/support/holdup';
import { describeOnPostgres } from '@/test/support/stores';
import { until } from '@/test/support/until';
import { startWebhook } from '@/test/support/webhook';

describe.skipIf(!hasApiServer())('two replicas', () => {
  let api;
  beforeAll(async () => void (api = await startApiServer()));
  afterAll(() => api?.stop());

  describeOnPostgres('notify', (stores) => {
    it('once for each route, through a receiver that is down and a kill -9, and log no URL', async () => {
      const [{ dataDir, databaseUrl }, webhook] = await Promise.all([stores.location(), startWebhook()]);
      onTestFinished(webhook.stop);
      await api.loadCase('deep-chain');
      const config = path.join(dataDir, 'holdup.yaml');
      const notify = [
        { urlFromEnv: 'CERTS_HOOK', format: 'json', namespaces: ['certs'] },
        { url: `${webhook.url}/hush-nobody`, namespaces: ['nobody'] },
      ];
      writeFileSync(config, JSON.stringify({ notify }));
      const flags = ['--kubeconfig', api.kubeconfig, '--database-url', databaseUrl, '--config', config];
      const env = { HOLDUP_NOTIFY_URL: `${webhook.url}/hush-all`, CERTS_HOOK: `${webhook.url}/hush-certs` };
      const started = [];
      onTestFinished(() => Promise.all(started.map((holdup) => holdup.stop())));
      const start = async () => started.push(await startHoldup([...flags, '--notify-after', '2s'], { env }));

      webhook.status = 503;
      await Promise.all([start(), start()]);
      await until('it has tried twice', () => webhook.attempts >= 3);
      webhook.status = 200;
      await until('the messages come', () => webhook.received.length >= 2);
      // A message that is in flight at a crash may come twice.
      const { use } = await stores.open({ dataDir, databaseUrl });
      const queued = () => use((db) => db.selectFrom('notify_outbox').select('id').execute());
      await until('none is in flight', async () => (await queued()).length === 0);
      await Promise.all(started.map((holdup) => holdup.kill()));
      await Promise.all([start(), start(), api.loadCase('deep-chain', 'fixed')]);
      await until('the all-clears come', () => webhook.received.length >= 4);
      await sleep(2000);

      const at = (end) => webhook.received.filter((message) => message.path.endsWith(end));
      expect(at('all').map(({ text }) => text)).toEqual([
        expect.stringMatching(/Needs action in test.*1\.19-typo.*holds up.*apps/s),
        expect.stringContaining('Resolved in test'),
      ]);
      expect(at('certs').map(({ event }) => event)).toEqual(['opened', 'resolved']);
      expect(JSON.stringify(at('certs'))).not.toContain('flux-system/apps');
      expect(at('nobody')).toEqual([]);
      const log = started.map((holdup) => holdup.log()).join('');
      expect(log).toContain('A notification will be retried');
      expect(log).not.toContain('hush');
    });
  });
});

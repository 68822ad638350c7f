import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { openInput } from '@/test/support/cluster-input';
import { runHoldup, startHoldup } from '@/test/support/holdup';
import { splitIntoHubAndSpoke } from '@/test/support/hub-and-spoke';
import { recordedCase } from '@/test/support/kube/recorded-case';
import { hasTools, toolPath } from '@/test/support/tools';
import { until } from '@/test/support/until';

const WORKLOAD = 'Deployment.apps/certs/cert-manager@edge';

describe.skipIf(!hasApiServer())('a hub and its spoke, on two real API servers', () => {
  let hub, spoke, kubeconfig;
  const flags = () => ['--kubeconfig', kubeconfig, '--remote', 'certs/spoke=edge'];

  function writeKubeconfig(name, spokeUrl) {
    const servers = [
      ['hub', hub, hub.url],
      ['edge', spoke, spokeUrl],
    ];
    const config = {
      'current-context': 'hub',
      clusters: servers.map(([name, api, server]) => ({
        name,
        cluster: { server, 'certificate-authority': api.caFile },
      })),
      users: servers.map(([name, api]) => ({ name, user: { token: api.tokenOf('admin') } })),
      contexts: servers.map(([name]) => ({ name, context: { cluster: name, user: name } })),
    };
    return hub.write(name, JSON.stringify(config));
  }

  async function listening(handle) {
    const server = createServer(handle).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  beforeAll(async () => {
    await Promise.all([
      startApiServer().then((api) => (hub = api)),
      startApiServer({ flux: false }).then((api) => (spoke = api)),
    ]);
    const objects = splitIntoHubAndSpoke(recordedCase('deep-chain', 'cluster'));
    await Promise.all([hub.load(objects.hub), spoke.load(objects.spoke)]);
    kubeconfig = writeKubeconfig('both', spoke.url);
  });
  afterAll(() => Promise.all([hub?.stop(), spoke?.stop()]));

  it('status follows the chain into the spoke that the config file names', async () => {
    const config = hub.write('holdup.yaml', 'remotes: [{ kubeConfig: certs/spoke, context: edge }]');
    const { stdout, stderr } = await runHoldup([
      'status',
      '--json',
      '--kubeconfig',
      kubeconfig,
      '--all-contexts',
      '--config',
      config,
    ]);
    const [cause] = JSON.parse(stdout).causes;
    expect([stderr, cause.nodes, cause.outlook]).toEqual(['', [WORKLOAD], 'needs-action']);
    expect(cause.blocks).toContain('Kustomization/flux-system/apps');
    expect(cause.summary).toMatch(/^In cluster edge: .* cannot pull image .*1.19-typo/);
    expect(cause.fix).toMatch(
      /^kubectl --context=edge describe pod[^]*^flux --context=hub reconcile hr cert-manager /m,
    );
  });

  it.skipIf(!hasTools('kubectl'))('a printed kubectl command finds its object, and only in the spoke', async () => {
    const { stdout } = await runHoldup(['status', '--json', ...flags()]);
    const [command] = /^kubectl .*/m.exec(JSON.parse(stdout).causes[0].fix);
    const env = { NODE_ENV: 'test', PATH: path.dirname(toolPath('kubectl')), KUBECONFIG: kubeconfig } as const;
    const paste = (line) => execSync(line, { env, cwd: path.dirname(kubeconfig), stdio: 'pipe' }).toString();
    expect(paste(command)).toContain('1.19-typo');
    expect(() => paste(command.replace('=edge', '=hub'))).toThrow('not found');
  });

  it('commands for the hub name its context only when a flag chose it', async () => {
    const fixWith = async (...more) =>
      JSON.parse((await runHoldup(['status', '--json', ...flags(), ...more])).stdout).causes[0].fix;
    expect(await fixWith()).toMatch(/^flux reconcile /m);
    expect(await fixWith('--context', 'hub', '--cluster-name', 'prod')).toMatch(/^flux --context=hub reconcile /m);
  });

  it('a snapshot leaves the chosen context out', async () => {
    const { stdout } = await runHoldup(['snapshot', ...flags(), '--context', 'hub', '--cluster-name', 'prod']);
    expect(stdout).toContain('cluster: prod');
    expect(stdout).not.toContain('context: hub');
  });

  it('a spoke that never answers is marked, and the hub is told all the same', async () => {
    const silent = writeKubeconfig('silent', await listening(() => {}));
    const { code, stdout, stderr } = await runHoldup([
      'status',
      '--kubeconfig',
      silent,
      '--remote',
      'certs/spoke=edge',
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('edge cannot be read. It did not answer')]);
    expect(stdout).toContain('in cluster edge, which Holdup cannot read right now');
  });

  it('a snapshot keeps the chain into the spoke', async () => {
    const { stdout: input } = await runHoldup(['snapshot', ...flags()]);
    const { stdout } = await runHoldup(['status', '--json', '--from', '-'], { input });
    expect(JSON.parse(stdout).causes).toMatchObject([
      { nodes: [WORKLOAD], summary: expect.stringContaining('1.19-typo') },
    ]);
  });

  it('a mistyped context is answered with those that exist', async () => {
    const { stderr } = await runHoldup(['status', '--kubeconfig', kubeconfig, '--remote', 'certs/spoke=egde']);
    expect(stderr).toMatch(/no context "egde".*edge/);
  });

  it('a viewer needs rights in the spoke, and a spoke that goes down leaves the hub live', async () => {
    await hub.grant({ user: 'ana', rules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['list'] }] });
    await hub.grant({ user: 'bo', namespace: 'certs' });
    await spoke.grant({ user: 'bo', namespace: 'certs' });
    const server = await startHoldup([...flags(), '--auth', 'proxy', '--trusted-proxy', '127.0.0.1']);
    onTestFinished(async () => void (await server.stop()));
    const get = (user, route = 'view') =>
      fetch(`${server.url}/api/v1/clusters/hub/${route}`, { headers: { 'x-forwarded-user': user } });
    const seenBy = async (user, route?) => (await get(user, route)).text();

    await until('the chain is followed', async () => (await seenBy('bo')).includes('1.19-typo'));
    expect(await seenBy('bo', `node?id=${WORKLOAD}`)).toContain('MinimumReplicasUnavailable');
    expect((await (await get('ana')).json()).report.causes).toMatchObject([{ nodes: [WORKLOAD], restricted: true }]);
    for (const route of ['view', `node?id=${WORKLOAD}`, 'history/incidents'])
      expect(await seenBy('ana', route)).not.toMatch(/1.19-typo|MinimumReplicas/);

    await spoke.kill();
    await until('the spoke is marked', async () => (await seenBy('bo')).includes('cannot read right now'));
    expect((await (await get('bo')).json()).connection.state).toBe('live');
    expect(server.log()).toContain('The remote cluster edge cannot be read');
  });

  it("an access review carries `extra`, which Azure's authorizer goes by", async () => {
    const server = await listening(async (request, response) => {
      const { spec } = (await json(request)) as { spec: { extra?: { oid: string[] } } };
      response.end(JSON.stringify({ status: { allowed: spec.extra?.oid[0] === '4d1f' } }));
    });
    const input = openInput({ kubeconfig: hub.writeKubeconfig({ cluster: { server } }) });
    const ask = (more) =>
      input.reviewAccess({ user: 'ana', groups: [], ...more }, { verb: 'list', group: '', resource: 'pods' });
    expect([await ask({}), await ask({ extra: { oid: ['4d1f'] } })]).toEqual([false, true]);
  });
});

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { connect, createServer } from 'node:tls';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { idsOf, QUICK, readCluster, untilState } from '@/test/support/cluster-input';
import { runHoldup } from '@/test/support/holdup';
import { startConnectProxy, startSocksProxy } from '@/test/support/kube/relay';
import { hasTools, toolPath } from '@/test/support/tools';
import { until } from '@/test/support/until';

describe.skipIf(!hasApiServer() || !hasTools('openssl'))('signing in to a real API server', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'holdup-credentials-'));
  const [cert, key] = [path.join(folder, 'client.crt'), path.join(folder, 'client.key')];
  let api;

  beforeAll(async () => {
    const certificate = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=carol/O=readers'.split(' ');
    execFileSync(toolPath('openssl'), [...certificate, '-out', cert, '-keyout', key], { stdio: 'pipe' });
    api = await startApiServer({ users: { rita: ['readers'] }, flags: [`--client-ca-file=${cert}`] });
    await api.loadCase('healthy');
    await api.grant({ group: 'readers' });
  });
  afterEach(() => vi.unstubAllEnvs());
  afterAll(async () => {
    await api?.stop();
    rmSync(folder, { recursive: true });
  });

  const read = (parts, options = {}) => readCluster({ kubeconfig: api.writeKubeconfig(parts), ...options });
  const expectRead = (input) => {
    expect(input.connection().problem).toBeUndefined();
    expect(idsOf(input)).toContain('Kustomization/flux-system/flux-system');
  };

  /** A plugin that prints what its file holds, and counts its runs. */
  function scriptedPlugin(name, status) {
    const [file, runs] = [path.join(folder, `${name}.json`), path.join(folder, `${name}.runs`)];
    const issue = (next) => writeFileSync(file, JSON.stringify({ kind: 'ExecCredential', status: next }));
    issue(status);
    const code = `fs.appendFileSync(process.argv[2], 'x'); console.error('Signing in'); console.log(fs.readFileSync(process.argv[1], 'utf8'))`;
    const exec = {
      apiVersion: 'client.authentication.k8s.io/v1',
      command: process.execPath,
      args: ['-e', code, file, runs],
    };
    return { user: { exec }, issue, runs: () => readFileSync(runs, 'utf8').length };
  }

  test('with a client certificate', async () => {
    expectRead(await read({ user: { 'client-certificate': cert, 'client-key': key } }));
  });

  test('as another user, with each of their groups', async () => {
    const user = { token: api.tokenOf('admin'), as: 'nobody' };
    expect((await read({ user })).connection().problem.message).toMatch(/not allowed to list any Flux kind/);
    expectRead(await read({ user: { ...user, 'as-groups': ['others', 'readers'] } }));
  });

  test('an expired token says so, and a renewed kubeconfig is taken up without a restart', async () => {
    const kubeconfig = api.writeKubeconfig({ user: { token: 'expired' } });
    const input = await readCluster({ kubeconfig });
    expect(input.connection().state).toBe('failed');
    expect(input.connection().problem.message).toMatch(/rejects the credentials: they have expired/);
    copyFileSync(api.kubeconfigFor('rita'), kubeconfig);
    await untilState(input, 'live');
    expectRead(input);
  });

  test('an expired auth-provider token says what to run, and the renewed one is taken up', async () => {
    const withToken = (token) => {
      const config = { 'id-token': token, 'refresh-token': 'r', 'idp-issuer-url': api.url, 'client-id': 'kubectl' };
      return api.writeKubeconfig({ user: { 'auth-provider': { name: 'oidc', config } } });
    };
    const kubeconfig = withToken(`e30.${Buffer.from('{"exp":1700000000}').toString('base64url')}.x`);
    const input = await readCluster({ kubeconfig });
    expect(input.connection().problem).toEqual({
      message: 'The OIDC token in the kubeconfig has expired.',
      hint: expect.stringContaining('`kubectl version --context=test`'),
    });
    await api.grant({ user: 'system:serviceaccount:default:renewed' });
    copyFileSync(withToken(await api.serviceAccountToken('default', 'renewed')), kubeconfig);
    await untilState(input, 'live');
  });

  test("with no certificate-authority, by the system's store", async () => {
    const cluster = { 'certificate-authority': undefined };
    expect((await read({ cluster })).connection().problem.message).toMatch(/No secure connection/);
    vi.stubEnv('SSL_CERT_FILE', api.caFile);
    expectRead(await read({ cluster }));
  });

  test('with a certificate-authority that is an intermediate', async () => {
    const file = (name) => path.join(folder, name);
    function issue(name, issuer, extension) {
      const signer = issuer ? ['-CA', file(`${issuer}.crt`), '-CAkey', file(`${issuer}.key`)] : [];
      const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -addext ${extension}`;
      const output = ['-out', file(`${name}.crt`), '-keyout', file(`${name}.key`)];
      execFileSync(toolPath('openssl'), [...request.split(' '), ...signer, ...output], { stdio: 'pipe' });
      return file(`${name}.crt`);
    }
    issue('root', undefined, 'keyUsage=keyCertSign');
    const [signer, other] = ['signer', 'other'].map((name) => issue(name, 'root', 'keyUsage=keyCertSign'));
    const served = { cert: readFileSync(issue('leaf', 'signer', 'subjectAltName=IP:127.0.0.1')) };
    const front = createServer({ ...served, key: readFileSync(file('leaf.key')) }, (socket) => {
      const behind = connect({ host: '127.0.0.1', port: api.port, ca: readFileSync(api.caFile) });
      pipeline(socket, behind, socket, () => {});
    });
    await once(front.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void front.close());
    const server = `https://127.0.0.1:${(front.address() as AddressInfo).port}`;
    expectRead(await read({ cluster: { server, 'certificate-authority': signer } }));
    const refused = await read({ cluster: { server, 'certificate-authority': other } });
    expect(refused.connection().problem.message).toMatch(/No secure connection/);
  });

  test('with a .cmd plugin, which Windows runs through its command shell', async () => {
    const credential = JSON.stringify({ status: { token: api.tokenOf('rita') } });
    const shell = path.join(folder, 'shell');
    writeFileSync(shell, `#!/bin/sh\necho "$*" >&2\necho '${credential}'\n`, { mode: 0o755 });
    writeFileSync(path.join(folder, 'signer.cmd'), '@echo off');
    const kubeconfig = api.writeKubeconfig({ user: { exec: { command: 'signer', args: ['get-token'] } } });
    const asWindows = `data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})`;
    const { code, stderr } = await runHoldup(['status', '--kubeconfig', kubeconfig], {
      command: [process.execPath, '--import', asWindows, 'bin/holdup.js'],
      env: { PATH: folder, PATHEXT: '.exe;.cmd', comspec: shell },
    });
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/ \/c .*signer.*get-token/) });
  });

  test('a broken kubeconfig is taken up once it is mended', async () => {
    const kubeconfig = api.write('broken', '{{');
    const input = await readCluster({ kubeconfig });
    expect(input.connection().state).toBe('failed');
    copyFileSync(api.kubeconfig, kubeconfig);
    await untilState(input, 'live');
    expectRead(input);
  });

  test('a context without credentials is not taken for a cluster without Flux', async () => {
    expect((await read({ user: {} })).connection().problem.message).toMatch(/403.*system:anonymous/);
  });

  test('a server whose certificate is not the one in the kubeconfig is refused', async () => {
    const input = await read({ cluster: { 'certificate-authority': cert } });
    expect(input.connection().problem.message).toMatch(/^No secure connection to the API server/);
  });

  test('in a Pod, with its service account', async () => {
    const serviceAccountFolder = path.join(folder, 'serviceaccount');
    mkdirSync(serviceAccountFolder);
    copyFileSync(api.caFile, path.join(serviceAccountFolder, 'ca.crt'));
    writeFileSync(path.join(serviceAccountFolder, 'token'), `${await api.serviceAccountToken('holdup', 'holdup')}\n`);
    await api.grant({ user: 'system:serviceaccount:holdup:holdup' });
    vi.stubEnv('HOME', folder).stubEnv('KUBECONFIG', '');
    vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1').stubEnv('KUBERNETES_SERVICE_PORT', String(api.port));
    const input = await readCluster({ serviceAccountFolder });
    expect(input.name).toBe('in-cluster');
    expectRead(input);
  });

  test('an exec plugin runs once for all requests, and its stderr is shown', async () => {
    const plugin = scriptedPlugin('once', { token: api.tokenOf('rita') });
    let shown = '';
    expectRead(await read(plugin, { onPluginOutput: (text) => (shown += text) }));
    expect([plugin.runs(), shown]).toEqual([1, 'Signing in\n']);
  });

  test('an exec plugin may give a certificate', async () => {
    const status = { clientCertificateData: readFileSync(cert, 'utf8'), clientKeyData: readFileSync(key, 'utf8') };
    expectRead(await read(scriptedPlugin('certificate', status)));
  });

  test('an exec plugin runs again on a 401', async () => {
    const plugin = scriptedPlugin('refused', { token: 'expired' });
    const input = await read(plugin, { timing: { ...QUICK, longestBackoff: 2000 } });
    expect(input.connection().state).toBe('failed');
    plugin.issue({ token: api.tokenOf('rita') });
    await untilState(input, 'live');
    expectRead(input);
  });

  test('an exec plugin runs again when its token is about to expire', async () => {
    const expirationTimestamp = new Date(Date.now() + 5000).toISOString();
    const plugin = scriptedPlugin('expiring', { token: api.tokenOf('rita'), expirationTimestamp });
    const input = await read(plugin);
    await until('the plugin has run again', () => plugin.runs() > 1);
    expectRead(input);
  });

  describe('through a proxy', () => {
    // Only the proxy, which joins every name to the test's server, can reach this one.
    const behind = () => ({ server: `https://cluster.invalid:${api.port}`, 'tls-server-name': 'kubernetes' });
    async function started(starting) {
      const proxy = await starting;
      onTestFinished(proxy.close);
      return proxy;
    }

    test('named in proxy-url, with a password', async () => {
      const proxy = await started(startConnectProxy(api.port, 'hunter2'));
      const through = (password) => ({ cluster: { 'proxy-url': `http://holdup:${password}@127.0.0.1:${proxy.port}` } });
      expectRead(await read(through('hunter2')));
      expect(new Set(proxy.asked)).toEqual(new Set([`127.0.0.1:${api.port}`]));
      const { message } = (await read(through('hunter3'))).connection().problem;
      expect(message).toContain(`through the proxy 127.0.0.1:${proxy.port}: the proxy answered 407`);
      expect(message).not.toContain('hunter3');
    });

    test('named in HTTPS_PROXY', async () => {
      const proxy = await started(startConnectProxy(api.port));
      vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${proxy.port}`).stubEnv('NO_PROXY', 'other.invalid');
      expectRead(await read({ cluster: behind() }));
      expect(new Set(proxy.asked)).toEqual(new Set([`cluster.invalid:${api.port}`]));
    });

    test('but not when NO_PROXY exempts the server', async () => {
      const proxy = await started(startConnectProxy(api.port));
      // This machine, by an address that is not exempt by itself as loopback is.
      const cluster = { server: `https://0.0.0.0:${api.port}`, 'tls-server-name': 'kubernetes' };
      vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${proxy.port}`).stubEnv('NO_PROXY', '0.0.0.0/32');
      expectRead(await read({ cluster }, { watch: false }));
      expect(proxy.asked).toEqual([]);
      vi.stubEnv('NO_PROXY', 'other.invalid');
      expectRead(await read({ cluster }));
      expect(proxy.asked).not.toEqual([]);
    });

    test('that speaks SOCKS5', async () => {
      const proxy = await started(startSocksProxy(api.port));
      expectRead(await read({ cluster: { ...behind(), 'proxy-url': `socks5://127.0.0.1:${proxy.port}` } }));
      expect(new Set(proxy.asked)).toEqual(new Set(['cluster.invalid']));
    });
  });
});

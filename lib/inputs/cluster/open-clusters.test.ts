import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { QUICK, readCluster } from '@/test/support/cluster-input';
import { freePort } from '@/test/support/free-port';
import { readKubeconfig } from './connect/kubeconfig-files';
import { openClusters } from './open-clusters';

let home;
beforeEach(() => {
  home = mkdtempSync(path.join(tmpdir(), 'holdup-kubeconfig-'));
  vi.stubEnv('HOME', home).stubEnv('KUBECONFIG', '').stubEnv('KUBERNETES_SERVICE_HOST', '');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function write(name, content) {
  const file = path.join(home, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

const config = (names, cluster = { server: 'https://127.0.0.1:1' }, user = {}) => ({
  'current-context': names[0],
  contexts: names.map((name) => ({ name, context: { cluster: 'c', user: 'u' } })),
  clusters: [{ name: 'c', cluster }],
  users: [{ name: 'u', user }],
});
const namesOf = (options = {}) => openClusters({ watch: false, ...options })?.map((input) => input.name);

async function problemOf(options) {
  const input = await readCluster({ watch: false, ...options });
  expect(input.connection().state).toBe('failed');
  expect(input.observe()).toBeUndefined();
  return Object.values(input.connection().problem).join(' ');
}

async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test('no kubeconfig at all is a result of its own', () => {
  expect(namesOf()).toBeUndefined();
});

test('the flag wins over KUBECONFIG, and that over the home folder', () => {
  write('.kube/config', config(['home']));
  expect(namesOf()).toEqual(['home']);
  vi.stubEnv('KUBECONFIG', [path.join(home, 'absent'), write('variable', config(['variable']))].join(path.delimiter));
  expect(namesOf()).toEqual(['variable']);
  expect(namesOf({ kubeconfig: write('flag', config(['flag'])) })).toEqual(['flag']);
});

test('several contexts give an input each', () => {
  write('.kube/config', config(['a', 'b', 'arn:aws:eks:eu-west-1:1:cluster/c']));
  expect(namesOf({ contexts: ['b', 'a', 'b'] })).toEqual(['b', 'a']);
  expect(namesOf({ allContexts: true })).toEqual(['a', 'b', 'arn:aws:eks:eu-west-1:1:cluster/c']);
  expect(namesOf({ clusterName: 'prod' })).toEqual(['prod']);
});

test('of merged files the first wins, and paths are relative to their own file', () => {
  const first = write('one/config', {
    users: [{ name: 'u', user: { tokenFile: 'token', exec: { command: './login' } } }],
  });
  const second = write(
    'two/config',
    config(['a'], { server: 'https://k8s.example', 'certificate-authority': 'ca.crt' }),
  );
  const { users, clusters, currentContext } = readKubeconfig([first, second]);
  expect(currentContext).toBe('a');
  expect(users.get('u')).toEqual({
    tokenFile: path.join(home, 'one/token'),
    exec: { command: path.join(home, 'one/login') },
  });
  expect(clusters.get('c')['certificate-authority']).toBe(path.join(home, 'two/ca.crt'));
});

test.each([
  ['not YAML', 'users:\n- user:\n    token: hunter2\n   bad: [', /is not valid YAML: .* on line 4/],
  ['not a mapping', 'just words', /is not a kubeconfig/],
  ['empty', '', /has no contexts.*--demo/],
  [
    'without a current context',
    { ...config(['a', 'b']), 'current-context': '' },
    /no current context.*--context: a, b/,
  ],
  ['with a mistyped context', { ...config(['staging']), 'current-context': 'stagin' }, /Did you mean "staging"/],
  ['without its cluster', { ...config(['a']), clusters: [] }, /names the cluster "c", which is not defined/],
  ['without its user', { ...config(['a']), users: null }, /names the user "u", which is not defined/],
  ['without a server', config(['a'], {}), /no usable server address/],
  [
    'without its certificate file',
    config(['a'], undefined, { 'client-certificate': 'gone.crt' }),
    /cannot be loaded.*gone\.crt/,
  ],
])('a kubeconfig that is %s says so', async (_, content, expected) => {
  write('.kube/config', content);
  const problem = await problemOf({});
  expect(problem).toMatch(expected);
  expect(problem).not.toContain('hunter2');
});

test('a kubeconfig or context that was named and is not there is an error, not the demo', async () => {
  expect(await problemOf({ kubeconfig: path.join(home, 'typo') })).toMatch(/typo cannot be read: no such file/);
  expect(await problemOf({ contexts: ['prod'] })).toMatch(/There is no kubeconfig/);
  vi.stubEnv('KUBECONFIG', path.join(home, 'typo'));
  expect(await problemOf({})).toMatch(/typo cannot be read/);
});

test('a Pod without a token says so', async () => {
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1');
  expect(await problemOf({ serviceAccountFolder: home })).toMatch(
    /no service account token.*automountServiceAccountToken/,
  );
});

test('an unreachable server is named', async () => {
  const server = `https://127.0.0.1:${await freePort()}`;
  write('.kube/config', config(['a'], { server }));
  expect(await problemOf({})).toContain(`Cannot reach the API server at ${server}: the connection was refused.`);
});

test('a server that never answers is given up', async () => {
  write('.kube/config', config(['a'], { server: await serve(() => {}) }));
  expect(await problemOf({ timing: { ...QUICK, answer: 200 } })).toMatch(/has sent nothing for 0.2 s/);
});

test.each([
  [200, '<html>Sign in</html>'],
  [200, '{}'],
  [404, 'not found'],
])('something else that answers %i %s is not taken for a cluster without Flux', async (status, body) => {
  const authorizations = [];
  const server = await serve((request, response) => {
    authorizations.push(request.headers.authorization);
    response.writeHead(status).end(body);
  });
  write('.kube/config', config(['a'], { server }, { token: 'not-over-plain-http' }));
  expect(await problemOf({})).toMatch(/is not from a Kubernetes API/);
  expect(new Set(authorizations)).toEqual(new Set([undefined]));
});

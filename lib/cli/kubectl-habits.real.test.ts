import { execFileSync } from 'node:child_process';
import { load, YAML11_SCHEMA } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import manifest from '@/package.json';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { caseObjects, casePath, caseReport } from '@/test/support/cases';
import { ROOT, runHoldup, spawnHoldup } from '@/test/support/holdup';
import { until } from '@/test/support/until';
import { typedRef } from './typed-ref';

const DEEP = ['--from', casePath('deep-chain')];

describe("kubectl's and flux's habits", () => {
  it('-A overrides -n, and -o yaml holds what --json does, whatever file HOLDUP_OUTPUT names', async () => {
    const env = { HOLDUP_OUTPUT: 'snapshot.yaml' };
    const { stdout } = await runHoldup(['-n=nowhere', 'status', '-A', '-oyaml', ...DEEP], { env });
    expect(stdout).toMatch(/^schemaVersion: 1\n/);
    expect(load(stdout, { schema: YAML11_SCHEMA })).toEqual(caseReport('deep-chain'));
  });

  it('-l keeps the objects with the label, and what they wait for', async () => {
    const items = caseObjects('deep-chain').map((object) =>
      object.metadata.name === 'configs'
        ? { ...object, metadata: { ...object.metadata, labels: { team: 'a' } } }
        : object,
    );
    const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
    const { stdout } = await runHoldup(['status', '-l', 'team in (a)', '-o', 'json', '--from', '-'], { input });
    const names = JSON.parse(stdout).nodes.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['configs', 'cert-manager']));
    expect(names).not.toContain('apps');
  });

  it('why takes a kind and a name as two words, and -w prints a dump once', async () => {
    const { code, stdout } = await runHoldup(['why', 'ks', 'apps', '-w', '-o=json', ...DEEP]);
    expect([code, JSON.parse(stdout).node.id]).toEqual([1, 'Kustomization/flux-system/apps']);
    expect(typedRef(['source', 'git', 'podinfo'])).toBe('GitRepository/podinfo');
    expect(() => typedRef(['ks/apps', 'ks/infra'])).toThrow('Name one object');
  });

  it('has a version command', async () => {
    expect((await runHoldup(['version'])).stdout).toBe(`${manifest.version}\n`);
  });

  it.each([
    ['holdup st', ['status']],
    ['holdup status --js', ['--json']],
    ['holdup status --output=y', ['yaml']],
    [`holdup ${DEEP.join(' ')} why ks/con`, ['ks/configs', 'ks/controllers']],
    [`holdup why ${DEEP.join(' ')} hr `, ['cert-manager']],
  ])('bash completes %j', (line, expected) => {
    const script = `holdup() { "$NODE" bin/holdup.js "$@"; }; eval "$(holdup completion bash)"
      COMP_POINT=\${#COMP_LINE}; _holdup; printf '%s\\n' "\${COMPREPLY[@]}"`;
    const env = { NODE_ENV: 'test', NODE: process.execPath, COMP_LINE: line } as const;
    expect(execFileSync('bash', ['--norc', '-c', script], { cwd: ROOT, env }).toString().trim().split('\n')).toEqual(
      expected,
    );
  });
});

describe.skipIf(!hasApiServer())('on a real API server', () => {
  let api;
  beforeAll(async () => {
    api = await startApiServer({ users: { tenant: [] } });
    await api.loadCase('deep-chain');
  });
  afterAll(() => api?.stop());

  it("a user with rights only in the context's namespace gets that namespace, and with -A the rules that are lacking", async () => {
    await api.grant({ user: 'tenant', namespace: 'certs' });
    const kubeconfig = api.writeKubeconfig({ user: { token: api.tokenOf('tenant') }, context: { namespace: 'certs' } });
    const own = await runHoldup(['status', '--kubeconfig', kubeconfig]);
    expect(own.stderr).toContain('showing namespace certs only');
    expect(own.stdout).toContain('cannot pull');
    expect(own.stdout).not.toContain('apiGroups');
    expect((await runHoldup(['status', '-A', '--kubeconfig', kubeconfig])).stdout).toContain('apiGroups');
  });

  it('-w prints each new answer, and says when the cluster is away', async () => {
    const { child, output } = spawnHoldup(['status', '-w', '--kubeconfig', api.kubeconfig]);
    onTestFinished(() => void child.kill());
    await until('the cause is printed', () => output.stdout.includes('cannot pull'));
    await api.loadCase('deep-chain', 'fixed');
    await until('the recovery is printed', () => /All \d+ objects are ready/.test(output.stdout));
    await api.kill();
    await until('the outage is told', () => output.stderr.includes('Holdup has not heard from test since'));
    expect(output.stderr.match(/has not heard/g)).toHaveLength(1);
  });
});

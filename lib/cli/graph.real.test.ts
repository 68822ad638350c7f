import { describe, expect, it } from 'vitest';
import { casePath } from '@/test/support/cases';
import { runHoldup } from '@/test/support/holdup';

const graph = (...args) => runHoldup(['graph', '--from', casePath('helm-chain'), ...args]);

describe('holdup graph', () => {
  it('prints the whole graph as Mermaid', async () => {
    const { code, stdout } = await graph();
    expect(code).toBe(0);
    expect(stdout).toMatch(/^flowchart LR\n/);
    expect(stdout).toContain('HelmRelease<br>mesh/istio-base<br>ready');
  });

  it('prints only the chains as DOT', async () => {
    const { stdout } = await graph('--format', 'dot', '--blocked');
    expect(stdout).toMatch(/^digraph holdup \{\n.*\n\}\n$/s);
    expect(stdout).toContain('Deployment\\nmesh/istiod\\nfailed');
    expect(stdout).not.toContain('istio-base');
  });

  it('narrows to one object', async () => {
    const { stdout } = await graph('hr/email');
    expect(stdout).toContain('mesh/istiod');
    expect(stdout).not.toContain('dev/cart');
  });

  it('refuses a format that it does not know', async () => {
    expect(await graph('--format', 'svg')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('--format'),
    });
  });
});

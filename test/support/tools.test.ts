import { afterEach, expect, test, vi } from 'vitest';
import { isExecutable } from '@/lib/inputs/repository/checkout/find-program';
import { findTool, hasTools } from './tools';

vi.mock('@/lib/inputs/repository/checkout/find-program');
const installed = (...files) => vi.mocked(isExecutable).mockImplementation((file) => files.includes(file));

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('KUBEBUILDER_ASSETS comes before PATH', () => {
  installed('/assets/etcd', '/on-path/etcd');
  vi.stubEnv('PATH', '/on-path').stubEnv('KUBEBUILDER_ASSETS', '/assets');
  expect(findTool('etcd')).toBe('/assets/etcd');
});

test('the kubectl beside the API server is preferred', () => {
  installed('/first/kubectl', '/second/kubectl', '/second/kube-apiserver');
  vi.stubEnv('PATH', '/first:/second');
  expect(findTool('kubectl')).toBe('/second/kubectl');
});

test('a missing tool is a loud skip that says how to get it, and an error under CI=true', () => {
  installed();
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.stubEnv('CI', '');
  expect(hasTools('etcd')).toBe(false);
  expect(write).toHaveBeenCalledWith(expect.stringMatching(/SKIPPING the tests that need etcd[^]*micromamba/));
  vi.stubEnv('CI', 'true');
  expect(() => hasTools('etcd')).toThrow(/No test may be skipped/);
});

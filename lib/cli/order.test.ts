import { expect, it } from 'vitest';
import { reportNode, reportOf } from '@/test/support/reports';
import { orderCommand } from './order';
import { createTerminal } from './terminal';

function exitCode(args, blindSpots) {
  const report = reportOf([reportNode('infra'), reportNode('apps')], { blindSpots });
  const nowhere = { write: () => {} };
  const terminal = createTerminal(nowhere, nowhere, {});
  return orderCommand.run({ values: { namespace: [] }, args, terminal, read: async () => ({ report }) });
}

it.each([[[]], [['infra', 'apps']]])('order %j exits with 2 when a Flux kind could not be read', async (args) => {
  expect(await exitCode(args, [])).toBe(0);
  expect(await exitCode(args, [{ kind: 'HelmRelease', namespace: '', rbacRule: '' }])).toBe(2);
});

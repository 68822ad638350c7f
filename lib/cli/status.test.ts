import { expect, it } from 'vitest';
import { applied, BROKEN, deployment, inventory, ks, live, NOW, pod, waitingIn } from '@/test/support/objects';
import { statusCommand } from './status';
import { createTerminal } from './terminal';

async function status(objects) {
  let printed = '';
  const output = { write: (text) => (printed += text) };
  const observation = { coverage: { origin: 'cluster' }, now: NOW };
  const reading = Promise.resolve({ name: 'prod', report: live(objects).report, observation });
  const terminal = createTerminal(output, output, {});
  const code = await statusCommand.run({ values: {}, terminal, readEach: async () => [{ name: 'prod', reading }] });
  return { code, printed };
}

const web = deployment('web', false);
const crash = [ks('apps', {}, applied(inventory(web))), web, pod('web', waitingIn('CrashLoopBackOff'))];
const LISTED = /Needs attention.*\n.*failed +Deployment.apps\/ns\/web\n +Container main keeps crashing/;

it('names a crash that holds nothing up, and still exits with 0', async () => {
  const { code, printed } = await status(crash);
  expect(printed).toContain('Nothing is held up, but ns/web has failed.');
  expect(printed).toMatch(LISTED);
  expect(code).toBe(0);
});

it('names it beside a cause too', async () => {
  const { code, printed } = await status([...crash, ks('broken', {}, BROKEN)]);
  expect(printed).toContain('Also, ns/web has failed.');
  expect(printed).toMatch(LISTED);
  expect(code).toBe(1);
});

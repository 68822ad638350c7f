import { serveSettings } from '@/lib/server/launcher/serve-settings';
import { defineCommand } from '../cli/command';

/** Resolves with the reason to stop. */
function untilStopAsked(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT'] as const) process.on(signal, resolve);
    // npm passes a signal to the shell that it runs us in, and some shells die of it without passing it on.
    if (!/holdup(\.js)?"?$/.test(process.env.npm_lifecycle_script ?? '')) return;
    const shell = process.ppid;
    setInterval(() => process.ppid !== shell && resolve('npm has ended'), 250).unref();
  });
}

export const serveCommand = defineCommand({
  usage: 'serve',
  describe: 'run the dashboard (the default)',
  settings: serveSettings,
  async run({ values }) {
    const stopAsked = untilStopAsked();
    const { launch } = await import('@/lib/server/launcher/launch');
    // A signal during a long start, such as a checkout's build, ends the process at once.
    const server = await Promise.race([launch(values), stopAsked]);
    if (typeof server !== 'string') await server.stop(await stopAsked);
    return 0;
  },
});

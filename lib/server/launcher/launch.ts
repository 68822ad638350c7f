import { createServer } from 'node:http';
import type { Logger } from 'pino';
import { UserError } from '@/lib/common/user-error';
import { within } from '@/lib/common/within';
import { timingForWatch } from '@/lib/inputs/cluster/timing';
import type { Input } from '@/lib/inputs/input';
import { installRuntime } from '../runtime';
import { openDemo, openInputs } from '../../inputs/open-inputs';
import { limitHeapGrowth } from './heap';
import { createRequestHandler } from './handle-request';
import { drain, listen } from './listen';
import { captureConsole, createLog } from './log';
import type { ServeValues } from './serve-settings';
import { createServices } from './services';
import { loadWebApp, type RequestHandler } from './web-app';

// Together under the 5 s that a shutdown may take.
const DRAIN_MS = 2500;
const CLOSE_MS = 1500;
// Longer than the 60 s for which proxies keep an idle connection, so that they are the ones to close it.
const KEEP_ALIVE_MS = 75_000;

export async function launch(values: ServeValues): Promise<{ stop(reason: string): Promise<void> }> {
  limitHeapGrowth();
  const log = createLog(values.logLevel, values.logFormat ?? (process.stdout.isTTY ? 'text' : 'json'), (line) =>
    process.stdout.write(line),
  );
  const { basePath, publicUrl } = addresses(values);
  process.env.NEXT_PUBLIC_BASE_PATH = basePath;

  const services = await createServices({ ...values, basePath, publicUrl }, await inputsOf(values, log), log);
  const { clusters, responses, history, links, requests } = services;
  const viewerOf = (id: string) => requests.viewerOf(id);
  installRuntime({ clusters, responses, history, links, viewerOf });

  // The clusters are asked first, so that they work on their answers while Next loads.
  await services.start();
  captureConsole(log);
  const webApp: RequestHandler = await loadWebApp(basePath);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, createRequestHandler(services, basePath, webApp));
  const url = (await listen(server, values.host, values.port)) + basePath;
  services.notifier.start(publicUrl ?? url);
  log.info({ url }, `Holdup is serving at ${url}`);

  return {
    async stop(reason) {
      log.info({ reason }, 'Stopping');
      clusters.closeSubscriptions();
      await drain(server, DRAIN_MS);
      await within(CLOSE_MS, services.stop());
    },
  };
}

function addresses({ basePath, publicUrl }: ServeValues): { basePath: string; publicUrl?: string } {
  if (!publicUrl) return { basePath: basePath ?? '' };
  const { origin, pathname } = new URL(publicUrl);
  const publicPath = pathname === '/' ? undefined : pathname;
  if (publicPath && basePath !== undefined && basePath !== publicPath)
    throw new UserError(`--base-path is ${basePath || '/'}, but the path of --public-url is ${publicPath}.`);
  const path = basePath ?? publicPath ?? '';
  return { basePath: path, publicUrl: origin + path };
}

async function inputsOf(values: ServeValues, log: Logger): Promise<Input[]> {
  const inputs = await openInputs(values, {
    watch: true,
    timing: timingForWatch(values.watchSeconds * 1000),
    demoSpeed: values.demoSpeed,
    onSpokeProblem: (text) => log.warn(text),
    onPluginOutput: (text) => log.warn(`The credential plugin says: ${text.trimEnd()}`),
  });
  for (const note of new Set(inputs?.flatMap((input) => input.notes ?? []))) log.warn(note);
  if (inputs) return inputs;
  log.info('There is no kubeconfig, so Holdup plays its demo.');
  return [await openDemo(values.demoAt, values.demoSpeed)];
}

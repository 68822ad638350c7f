import type { ControlPlane } from './control-plane';

type Server = Pick<ControlPlane, 'request'>;

async function total({ request }: Server, metric: string, ...labels: RegExp[]): Promise<number> {
  return (await request<string>('GET', '/metrics'))
    .split('\n')
    .filter((line) => line.startsWith(`${metric}{`) && labels.every((label) => label.test(line)))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/** By the API server's own count. `labels` picks among its series. */
export const openWatches = (server: Server, labels: RegExp) =>
  total(server, 'apiserver_longrunning_requests', /verb="WATCH"/, labels);

export const listsServed = (server: Server, labels: RegExp) =>
  total(server, 'apiserver_request_total', /verb="LIST"/, labels);

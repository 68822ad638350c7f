import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { EVERYTHING } from '@/lib/report/scope/scope';
import { readEvents } from '@/test/support/event-stream';
import { reportNode, reportOf } from '@/test/support/reports';
import { until } from '@/test/support/until';
import { drain, listen } from '../launcher/listen';
import { OpenRequests } from '../launcher/open-requests';
import { loadWebApp } from '../launcher/web-app';
import { installRuntime } from '../runtime';
import { Clusters } from '../../engine/clusters';
import { ClusterResponses } from './cluster-responses';

const STREAM = '/api/v1/clusters/busy/stream';
const CHANGE_BYTES = 500_000;

// Next stands between the channel and the socket, and could buffer without our knowing.
it('through Next and a real socket, a viewer who stops reading is dropped and the others carry on', async () => {
  const listeners = new Set();
  let report = reportOf([]);
  const session = {
    name: 'busy',
    report: () => report,
    connection: () => ({ state: 'live', since: 'start' }),
    clock: () => ({ now: 'now', speed: 1 }),
    subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
  };
  const [requests, log] = [new OpenRequests(), { warn: vi.fn() }];
  const clusters = new Clusters({ sessions: [session], log, scopeFor: async () => EVERYTHING });
  installRuntime({
    responses: new ClusterResponses(clusters, (request) => requests.responseTo(request), log),
    viewerOf: (id) => requests.viewerOf(id),
  });
  const webApp = await loadWebApp('');
  const responses = [];
  const server = createServer((request, response) => {
    responses.push(response);
    requests.add(request, response, {});
    void webApp(request, response);
  });
  const url = await listen(server, '127.0.0.1', 0);
  onTestFinished(() => drain(server, 0));

  const stalled = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void stalled.destroy());
  stalled.pause().write(`GET ${STREAM} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
  await until('the stalled viewer is being served', () => responses[0]?.headersSent);
  const reading = readEvents(await fetch(url + STREAM));

  for (let change = 1; change <= 100 && !responses[0].destroyed; change++) {
    report = reportOf([reportNode('apps', { message: String(change % 10).repeat(CHANGE_BYTES) })]);
    for (const listener of listeners) listener();
    await until('the reading viewer has the change', () => reading.named('delta').length === change);
  }

  expect(responses.map((response) => response.destroyed)).toEqual([true, false]);
  expect(log.warn).toHaveBeenCalledExactlyOnceWith({ cluster: 'busy' }, expect.stringContaining('too far behind'));
});

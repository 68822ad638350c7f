import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterView } from '../api/cluster-view';
import { SECOND } from '../base/duration';
import { describeError, UserError } from '../common/user-error';
import { viewHead } from '../engine/scoped/view-head';
import type { Report } from '../report/report';
import { sameJson } from '../report/same-json';
import { EVERYTHING } from '../report/scope/scope';
import type { ExitCode, Reading, ReadOptions } from './command';
import { narrowed, type ReadValues } from './read';
import { readingOf } from './remote/read-server';
import { connectToServer } from './remote/server-client';
import type { Terminal } from './terminal';
import { startSession, startWidestSession } from './watch-input';

interface Answer {
  /** The part of the answer whose change is worth printing again for. */
  gist(report: Report): unknown;
  print(reading: Reading): Promise<ExitCode>;
}

async function follow(values: ReadValues, terminal: Terminal, options: ReadOptions) {
  if (values.server) {
    const { view } = await connectToServer(values.server, values);
    return { view, pauseMs: 5 * SECOND, stop: async () => {} };
  }
  const session = await (options.beyondNamespaces ? startWidestSession : startSession)(values, terminal);
  const view = async (): Promise<ClusterView> => ({ ...viewHead(session, EVERYTHING), report: session.report() });
  return { view, pauseMs: SECOND / 2, stop: () => session.stop() };
}

/** Prints until it is interrupted. An input that cannot change is printed once. */
export async function watch(
  values: ReadValues,
  terminal: Terminal,
  answer: Answer,
  options: ReadOptions = {},
): Promise<ExitCode> {
  if (values.at) throw new UserError('--watch and --at cannot be used together.');
  const source = await follow(values, terminal, options);
  let isRead = true;
  process.stdout.once('error', () => (isRead = false));
  let shown: { gist: unknown } | { problem: string } | undefined;
  try {
    for (; isRead; await sleep(source.pauseMs)) {
      try {
        const view = await source.view();
        const reading = options.beyondNamespaces ? readingOf(view) : narrowed(readingOf(view), values);
        const next = { gist: answer.gist(reading.report) };
        if (sameJson(next, shown)) continue;
        if (shown && !values.json) terminal.print('\n');
        shown = next;
        const exitCode = await answer.print(reading);
        if (view.connection.state === 'fixed' || (!values.server && view.origin === 'recording')) return exitCode;
      } catch (error) {
        if (!shown || !(error instanceof UserError)) throw error;
        const next = { problem: error.message };
        if (!sameJson(next, shown)) terminal.warn(`holdup: ${describeError(error)}`);
        shown = next;
      }
    }
    return 0;
  } finally {
    await source.stop();
  }
}

/** A cause without its evidence and its next retry, which change while the fault stays the same. */
export const gistOfCauses = (causes: Report['causes']): unknown =>
  causes.map(({ nodes, outlook, summary, blocks }) => [nodes, outlook, summary, blocks.length]);

import pino from 'pino';
import { createAnalyser } from '../engine/analyser';
import { Session } from '../engine/session/session';
import { onlyInput, openOrRefuse, wholeCluster, type ReadValues } from './read';
import type { Terminal } from './terminal';

/** Resolves after the first read. */
export async function startSession(values: ReadValues, terminal: Terminal): Promise<Session> {
  const input = onlyInput(await openOrRefuse(values, terminal, true));
  const session = new Session(input, await createAnalyser(values), pino({ level: 'silent' }));
  await session.start();
  return session;
}

/** For when `-n` says which objects are meant. Their sources lie elsewhere, so all is read where the kubeconfig may. */
export async function startWidestSession(values: ReadValues, terminal: Terminal): Promise<Session> {
  if (values.namespace.length === 0) return startSession(values, terminal);
  const wide = await startSession(wholeCluster(values), terminal);
  if (wide.report()?.blindSpots.length === 0) return wide;
  await wide.stop();
  return startSession(values, terminal);
}

import pino from 'pino';
import { onTestFinished } from 'vitest';
import { EVERYTHING, makeScope } from '@/lib/report/scope/scope';
import { createHistory } from '@/lib/history/history';
import { isoTime } from '@/lib/base/duration';
import { scriptedSession, START } from './scripted-session';

export const silent = pino({ level: 'silent' });

/** A viewer of these tests carries their own rights. */
export const viewerWith = (rights) => ({ identity: { user: 'tenant', groups: [] }, scope: makeScope({ rights }) });
export const OPERATOR = {};

export function historyOver(session, store, { settings = {}, pace = undefined, log = silent } = {}) {
  return createHistory({
    store,
    settings: { historyDays: 7, historyMaxMb: 500, ...settings },
    sessions: [session],
    scopeFor: async (viewer) => viewer.scope ?? EVERYTHING,
    log,
    pace,
  });
}

/** History over a cluster that the test plays by hand. Times are seconds from `START`. Closed when the test ends. */
export function scriptedHistory(store, { origin = 'cluster', ...options } = {}) {
  const session = scriptedSession({ origin });
  const warnings: string[] = [];
  const log = pino({ level: 'warn' }, { write: (line) => void warnings.push(line) });
  const history = historyOver(session, store, { ...options, log });
  onTestFinished(() => history.close());
  return {
    ...session,
    history,
    warnings,
    past: (viewer = OPERATOR) => history.of(viewer, session.name),
    reportAt: (second, viewer = OPERATOR) => history.reportAt(viewer, session.name, START + second * 1000),
  };
}

export const isoAt = (second) => isoTime(START + second * 1000);

import { createAnalyser } from '@/lib/server/session/analyser';
import { openDemo } from '@/lib/server/session/open-inputs';
import { Session } from '@/lib/server/session/session';
import { historyOver, silent } from './history';

/** The demo up to a mark, through the real session and analysis, with every Report that was served on the way. */
export async function playedDemo(mark, store) {
  const session = new Session(await openDemo(mark, 0), await createAnalyser({}), silent);
  const history = historyOver(session, store);
  const served = new Map();
  session.subscribe(() => served.set(session.report().observedAt, session.report()));
  await session.start();
  return { history, served, close: () => Promise.all([history.close(), session.stop()]) };
}

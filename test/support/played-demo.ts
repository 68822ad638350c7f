import { createAnalyser } from '@/lib/engine/analyser';
import { openDemo } from '@/lib/inputs/open-inputs';
import { Session } from '@/lib/engine/session/session';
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

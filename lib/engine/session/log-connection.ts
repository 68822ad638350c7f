import type { Logger } from 'pino';
import { skewWarning } from '../../api/connection';
import type { ClusterSession } from './cluster-session';

/** Logs when a cluster is lost, why, when it is back, and when its clock differs from Holdup's. */
export function logConnection(session: ClusterSession, log: Logger): void {
  let logged: string | undefined;
  let loggedSkew: string | undefined;
  session.subscribe(() => {
    const connection = session.connection();
    const skew = skewWarning(connection);
    if (skew && skew.message !== loggedSkew) log.warn({ cluster: session.name, hint: skew.hint }, skew.message);
    loggedSkew = skew?.message;

    const { state, problem } = connection;
    const news = `${state} ${problem?.message}`;
    if (news === logged || session.origin !== 'cluster') return;
    logged = news;
    const about = { cluster: session.name, state };
    if (problem) log.warn({ ...about, hint: problem.hint }, problem.message);
    else if (state === 'live') log.info(about, `Watching ${session.name}: the data is live`);
  });
}

import type { Logger } from 'pino';
import type { ClusterSession } from './cluster-session';

/** Logs when a cluster is lost, why, and when it is back. */
export function logConnection(session: ClusterSession, log: Logger): void {
  let logged: string | undefined;
  session.subscribe(() => {
    const { state, problem } = session.connection();
    const news = `${state} ${problem?.message}`;
    if (news === logged || session.origin !== 'cluster') return;
    logged = news;
    const about = { cluster: session.name, state };
    if (problem) log.warn({ ...about, hint: problem.hint }, problem.message);
    else if (state === 'live') log.info(about, `Watching ${session.name}: the data is live`);
  });
}

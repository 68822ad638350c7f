import type { RolloutView } from '../../api/rollout-view';
import { UserError } from '../../common/user-error';
import { viewHead } from '../../engine/scoped/view-head';
import type { SourceValues } from '../../inputs/source-settings';
import { rolloutOf } from '../../report/rollouts/rollout';
import type { RolloutQuestion } from '../../report/rollouts/rollout-status';
import { makeScope, scope } from '../../report/scope/scope';
import { connectToServer } from '../remote/server-client';
import type { RemoteValues } from '../remote/settings';
import type { Terminal } from '../terminal';
import { startWidestSession } from '../watch-input';

/** Whatever `wait` asks: a cluster that it watches itself, or a running Holdup. */
export interface RolloutSource {
  ask(question: RolloutQuestion): Promise<RolloutView>;
  stop(): Promise<void>;
}

async function watchCluster(values: SourceValues, terminal: Terminal): Promise<RolloutSource> {
  const session = await startWidestSession(values, terminal);
  if (session.origin === 'repository')
    throw new UserError('A checkout has no status, so it cannot show whether a revision is live.');
  return {
    async ask(question) {
      const { namespace, objects } = question;
      const report = session.report();
      const slices = namespace && !objects?.length ? [{ namespaces: [namespace], followChains: true }] : [];
      const within = makeScope({ rights: 'all', slices });
      return { ...viewHead(session, within), rollout: report && rolloutOf(report, question, scope(report, within)) };
    },
    stop: () => session.stop(),
  };
}

export async function openRolloutSource(values: RemoteValues, terminal: Terminal): Promise<RolloutSource> {
  if (!values.server) return watchCluster(values, terminal);
  const { rollout } = await connectToServer(values.server, values);
  return { ask: rollout, stop: async () => {} };
}

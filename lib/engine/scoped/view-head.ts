import { scopeConnection } from '@/lib/engine/scoped/scope-connection';
import type { Scope } from '@/lib/report/scope/scope';
import type { ClusterView } from '../../api/cluster-view';
import type { ClusterSession } from '../session/cluster-session';

export type ViewHead = Omit<ClusterView, 'report'>;

export const viewHead = (session: ClusterSession, scope: Scope): ViewHead => ({
  cluster: session.name,
  origin: session.origin,
  connection: scopeConnection(session.connection(), scope),
  clock: session.clock(),
  ...(scope.refusal && { refusal: scope.refusal }),
});

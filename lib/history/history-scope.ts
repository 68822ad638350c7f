import type { Report } from '../report/report';
import { scope, type Scope } from '../report/scope/scope';
import { HistoryError } from './history-error';

/** One viewer's current rights, as history uses them. */
export interface HistoryScope {
  /** Equal for viewers who see the same. */
  readonly key: string;
  /** Nothing is hidden from them, whatever the Report. */
  readonly seesAll: boolean;
  narrow(report: Report): Promise<Report>;
}

/** Refuses whoever is refused the present. Rights are asked afresh for each Report, which may name other namespaces. */
export async function historyScopeFor(
  user: unknown,
  scopeOf: (report?: Report) => Promise<Scope>,
  present?: Report,
): Promise<HistoryScope> {
  const current = await scopeOf(present);
  if (current.refusal) throw new HistoryError(current.refusal.status, current.refusal.message, current.refusal.hint);
  const seesAll = current.rights === 'all' && current.slices.length === 0 && !current.bearer;
  return {
    key: seesAll ? '' : JSON.stringify([user, current.key]),
    seesAll,
    async narrow(report) {
      const within = await scopeOf(report);
      // No rights in what one Report holds only leaves that Report empty.
      if (within.refusal?.status === 503) throw new HistoryError(503, within.refusal.message, within.refusal.hint);
      return scope(report, within);
    },
  };
}

import { describeError } from '@/lib/common/user-error';
import type { Report } from '@/lib/report/report';
import type { CommandContext, ExitCode, Reading } from './command';

export type Outcome = Reading | { readonly name: string; readonly error: string };

export const wasRead = (outcome: Outcome): outcome is Reading => 'report' in outcome;

/** Of several clusters, one that cannot be read is told of and stops no other. `onRead` gets each as it arrives. */
export async function readOutcomes(
  { terminal, readEach }: Pick<CommandContext<unknown>, 'terminal' | 'readEach'>,
  onRead?: (reading: Reading) => void,
): Promise<Outcome[]> {
  const clusters = await readEach();
  return Promise.all(
    clusters.map(async ({ name, reading }) => {
      try {
        const read = await reading;
        onRead?.(read);
        return read;
      } catch (error) {
        if (clusters.length === 1) throw error;
        terminal.warn(`holdup: ${name}: ${describeError(error)}`);
        return { name, error: describeError(error) };
      }
    }),
  );
}

/** The Report of a single cluster, or each under its name. */
export function outcomesJson(outcomes: readonly Outcome[]): unknown {
  if (outcomes.length < 2) return outcomes.find(wasRead)?.report;
  return { clusters: outcomes.map((each) => (wasRead(each) ? { name: each.name, report: each.report } : each)) };
}

/** A fault anywhere gives 1. Otherwise anything unread, or nothing to read, gives 2. */
export function exitCodeOf(outcomes: readonly Outcome[], hasFault: (report: Report) => boolean): ExitCode {
  const reports = outcomes.filter(wasRead).map(({ report }) => report);
  if (reports.some(hasFault)) return 1;
  const partial = reports.some(({ blindSpots, nodes }) => blindSpots.length > 0 || nodes.length === 0);
  return partial || reports.length < outcomes.length ? 2 : 0;
}

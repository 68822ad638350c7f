import type { ClusterView } from '../../api/cluster-view';
import { utc } from '../../common/time';
import { UserError } from '../../common/user-error';
import type { Reading } from '../command';
import { connectToServer } from './server-client';
import type { RemoteValues } from './settings';

export async function readServer(server: string, values: RemoteValues): Promise<Reading> {
  const { view } = await connectToServer(server, values);
  return readingOf(await view(values.at), values.at);
}

/** A Report that is out of date is refused, since it could be taken for the present. `at` is the past moment asked for. */
export function readingOf({ cluster, origin, connection, clock, refusal, report }: ClusterView, at?: string): Reading {
  if (refusal) throw new UserError(refusal.message, refusal.hint);
  if (!report || (!at && connection.state === 'stale'))
    throw new UserError(
      report
        ? `Holdup has not heard from ${cluster} since ${utc(connection.since)}.`
        : `Holdup has not read ${cluster} yet.`,
      connection.problem?.message,
    );
  const now = Date.parse(at ?? clock.now);
  return { name: cluster, report, observation: { objects: [], coverage: { origin, kinds: {} }, now } };
}

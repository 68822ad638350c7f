import type { Finding } from '../../../report/report';
import { buildFailed } from './build-failed';
import type { BuildRecord } from './build-record';
import { orderBypassed } from './order-bypassed';
import { unsubstitutedVariable } from './unsubstituted-variable';

/** The findings that take a checkout's files to see. */
export function repositoryFindings(records: readonly BuildRecord[]): Finding[] {
  const byId = new Map(records.map((record) => [record.id, record]));
  return [buildFailed, orderBypassed, unsubstitutedVariable].flatMap((rule) => rule(byId));
}

import type { Analysis } from '@/lib/analysis/analyse';
import type { Carryover } from '@/lib/analysis/carryover';
import { NO_WANTS } from '@/lib/analysis/wants';
import { sameItems } from '@/lib/base/collections';
import { sameJson } from '@/lib/report/same-json';
import type { Input, Observation } from '@/lib/inputs/input';

// A release leads to a workload, that to its Pods, and those to their Events. More rounds mean that the cluster is moving.
const MOST_ROUNDS = 10;

/** Whether all that was read is the same, whatever the time. */
export const readsTheSame = (a: Observation | undefined, b: Observation): boolean =>
  !!a &&
  a.repository === b.repository &&
  a.spokes === b.spokes &&
  sameItems(a.objects, b.objects) &&
  sameJson([a.coverage, a.findings], [b.coverage, b.findings]);

/** Reads and analyses in turn until the analysis wants nothing new. Undefined if the input could not be read. */
export async function settle(
  input: Input,
  analyse: (observation: Observation, carryover: Carryover | undefined) => Analysis,
): Promise<{ observation: Observation; analysis: Analysis } | undefined> {
  let wanted = NO_WANTS;
  let latest: { observation: Observation; analysis: Analysis } | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await input.settled();
    const observation = input.observe();
    if (!observation) return undefined;
    if (readsTheSame(latest?.observation, observation)) break;
    latest = { observation, analysis: analyse(observation, latest?.analysis.carryover) };
    if (sameJson(latest.analysis.wants, wanted)) break;
    wanted = latest.analysis.wants;
    input.want(wanted);
  }
  return latest;
}

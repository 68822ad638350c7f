import type { Analysis } from '@/lib/analysis/analyse';
import { NO_WANTS } from '@/lib/analysis/wants';
import { sameJson } from '@/lib/report/same-json';
import type { Input, Observation } from '@/lib/inputs/input';

// A release leads to a workload, that to its Pods, and those to their Events. More rounds mean that the cluster is moving.
const MOST_ROUNDS = 8;

/** Reads and analyses in turn until the analysis wants nothing new. Undefined if the input could not be read. */
export async function settle(
  input: Input,
  analyse: (observation: Observation) => Analysis,
): Promise<{ observation: Observation; analysis: Analysis } | undefined> {
  let wanted = NO_WANTS;
  let latest: { observation: Observation; analysis: Analysis } | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    await input.settled();
    const observation = input.observe();
    if (!observation) return undefined;
    if (observation === latest?.observation) break;
    latest = { observation, analysis: analyse(observation) };
    if (sameJson(latest.analysis.wants, wanted)) break;
    wanted = latest.analysis.wants;
    input.want(wanted);
  }
  return latest;
}

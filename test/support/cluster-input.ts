import { onTestFinished } from 'vitest';
import { idOfObject } from '@/lib/kube/ref';
import { openClusters, type OpenOptions } from '@/lib/inputs/cluster/open-clusters';
import { until } from './until';

/** Renews and retries within seconds, and is still patient with a loaded machine. */
export const QUICK = { watch: 2000, poll: 500, forbiddenRetry: 1000, longestBackoff: 500, linger: 2000 };

export const NO_WANTS = { kinds: [], pods: [], events: [], eventsIn: [] };

/** An input that is stopped with the test. It is not started. */
export function openInput(options: Partial<OpenOptions>) {
  const [input] = openClusters({ watch: true, timing: QUICK, ...options });
  onTestFinished(() => input.stop());
  return input;
}

/** A started input, once its first read has been answered. */
export async function readCluster(options: Partial<OpenOptions>, onChange = () => {}) {
  const input = openInput(options);
  input.start(onChange);
  await input.settled();
  return input;
}

export const idsOf = (input) => input.observe()?.objects.map(idOfObject).sort();
export const coverageOf = (input, kind) => input.observe()?.coverage.kinds[kind];
export const untilState = (input, state) => until(`the cluster is ${state}`, () => input.connection().state === state);

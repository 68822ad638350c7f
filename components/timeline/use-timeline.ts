import { parsePeriod } from '@/lib/common/time';
import type { Timeline } from '@/lib/api/history';
import { rangeCovering, useRange } from './range-select';
import { useHistory } from './use-history';

const REFRESH_MS = 5000;

/** The chosen range of the timeline, or a wider one when `at` lies before it. */
export function useTimeline(cluster: string, at: string | undefined) {
  const range = useRange('1h');
  const chosen = useHistory<Timeline>(cluster, 'timeline', { range }, REFRESH_MS);
  const age = at && chosen.data ? Date.parse(chosen.data.to) - Date.parse(at) : 0;
  const wider = age > (parsePeriod(range) ?? 0) + 2 * REFRESH_MS ? rangeCovering(age) : undefined;
  const widened = useHistory<Timeline>(cluster, 'timeline', wider ? { range: wider } : undefined, REFRESH_MS);
  const { data, error } = wider && widened.data ? widened : chosen;
  return { timeline: error ? undefined : data, error, range: wider ?? range };
}

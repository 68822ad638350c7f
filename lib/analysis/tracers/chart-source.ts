import { isHelmChart } from '../../flux/kinds/sources';
import { isTransient } from '../../flux/messages/errors';
import { isSignatureFailure } from '../../flux/messages/source-errors';
import { GRACE } from '../index/grace-periods';
import type { Tracer } from './tracer';

/** A chart that fails leads to its source if that fails too: an old index or commit lacks whatever is newer. */
export const chartSource: Tracer = {
  trace({ flux, error }, graph) {
    if (!flux || !error || !isHelmChart(flux) || isSignatureFailure(error)) return undefined;
    const source = graph.find(flux.sources[0]?.id ?? '');
    if (!source?.progress?.failure || source.flux?.suspended) return undefined;
    // It failed while its source was healthy, so it will still fail when the source's temporary error clears.
    const { message, at: failedAt = 0 } = source.progress.failure;
    if (isTransient(message) && !isTransient(error.message) && (error.at ?? Infinity) < failedAt - GRACE.sameApply)
      return undefined;
    const hold = { is: 'not-ready', reason: 'it cannot fetch, so its artifact is out of date' } as const;
    return { behind: [{ to: source.target, type: 'source', hold }] };
  },
};

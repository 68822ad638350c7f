import { isHelmChart } from '../../flux/kinds/sources';
import { isSignatureFailure } from '../../flux/messages/source-errors';
import type { Tracer } from './tracer';

/** A chart that fails leads to its source if that fails too: an old index or commit lacks whatever is newer. */
export const chartSource: Tracer = {
  trace({ flux, error }, graph) {
    if (!flux || !error || !isHelmChart(flux) || isSignatureFailure(error)) return undefined;
    const source = graph.find(flux.sources[0]?.id ?? '');
    if (!source?.progress?.failure || source.flux?.suspended) return undefined;
    const hold = { is: 'not-ready', reason: 'it cannot fetch, so its artifact is out of date' } as const;
    return { behind: [{ to: source.target, type: 'source', hold }] };
  },
};

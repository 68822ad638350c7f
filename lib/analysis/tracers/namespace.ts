import { missingNamespace, terminatingNamespace } from '../../flux/messages/errors';
import { core } from '../../kube/group-kind';
import { targetOf } from '../../kube/ref';
import { NOT_FOUND } from '../graph/edge-facts';
import { wasAppliedSince } from '../index/applied-since';
import { localError } from './run-tracers';
import type { Tracer } from './tracer';

/** An apply that fails because a namespace is missing or terminating leads to that namespace. */
export const namespace: Tracer = {
  trace(node, graph) {
    const failure = localError(node);
    const terminating = failure && terminatingNamespace(failure.message);
    const name = terminating ?? (failure && missingNamespace(failure.message));
    if (!failure || !name) return undefined;

    const to = targetOf(core('Namespace'), '', name);
    const reads = { kinds: [to] };
    const present = graph.index.get(to.id);
    const isOver = present
      ? !present.object.metadata.deletionTimestamp
      : terminating
        ? graph.index.presenceOf(to) === 'absent'
        : wasAppliedSince(graph, to, failure);
    if (isOver) return { reads, recovered: true };
    const reason = present || terminating ? 'it is being deleted' : NOT_FOUND.reason;
    return { reads, behind: [{ to, name, hold: { is: terminating ? 'not-ready' : 'not-found', reason } }] };
  },
};

import { say } from '../../base/sentence';
import { kubectl, withContext } from '../../kube/kubectl';
import { idWithinSpoke } from '../../kube/spoke-id';
import { fullName } from '../../report/words';
import { explainUnseen } from '../causes/unseen';
import type { GraphNode } from '../graph/graph';
import type { Tracer } from '../tracers/tracer';
import { run } from '../words/explanation';
import { resetSteps } from '../words/waiters';
import type { AnalysedSpoke } from './spoke';
import { sentenceInHub, spokeOf } from './spoke-words';

/** Gives each node in a spoke the status that the spoke's analysis found, or marks it when the spoke cannot be read. */
export function spokeTracer(spokes: readonly AnalysedSpoke[]): Tracer {
  const spokeAt = ({ id, remote }: GraphNode) =>
    remote &&
    (spokeOf(spokes, id) ??
      spokes.find(({ appliers }) => appliers.some(({ flux }) => flux.kubeConfig?.id === remote.id)));

  return {
    trace: () => undefined,
    judges: (node) => !!spokeAt(node),

    status(node) {
      const spoke = spokeAt(node);
      if (!spoke) return undefined;
      const there = spokeOf(spokes, node.id)?.analysis?.graph.find(idWithinSpoke(node.id));
      if (!there)
        return {
          state: 'unknown',
          message: `In cluster ${spoke.context}${spoke.analysis ? '' : ', which Holdup cannot read right now'}`,
        };
      const { message } = there.status;
      return { ...there.status, message: typeof message === 'string' ? message : sentenceInHub(spoke, message) };
    },

    explain(node, graph) {
      const { context = '', analysis } = spokeAt(node) ?? {};
      const limit = analysis ? 'and Holdup cannot tell why' : 'which Holdup cannot read right now';
      return {
        ...explainUnseen(graph, node),
        summary: say`Flux is waiting for ${fullName(node)} in cluster ${context}, ${limit}.`,
        fix: [
          run(say`Look at it there:`, withContext(kubectl('describe', node.target), context), node),
          ...resetSteps(node),
        ],
      };
    },
  };
}

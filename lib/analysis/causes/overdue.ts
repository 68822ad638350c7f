import { spokenTime } from '../../base/duration';
import { quote, say } from '../../base/sentence';
import { shardOf } from '../../flux/flux-object';
import { cannotDownload } from '../../flux/messages/gates';
import { quoted } from '../../flux/messages/tidy';
import { fullName } from '../../report/words';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import type { OverdueStep } from '../graph/node-status';
import { isHeldByLiveController } from '../graph/overdue';
import { controllerTarget } from '../index/controllers';
import { readControllerLog } from '../words/controller-log';
import { evidence, type Explanation } from '../words/explanation';
import { mayBeRefused } from '../words/may-be-refused';

const OVERDUE_WORDS: Readonly<Record<OverdueStep, (due: string) => string>> = {
  'first-run': (due) => `has never been reconciled, though it has existed since ${due}`,
  'new-generation': () => 'was changed, but its controller has not reconciled the change',
  'new-revision': () => 'has not picked up the new revision of its source',
  retry: (due) => `has had nothing to wait for since ${due}, but Flux has not tried it again`,
  timeout: (due) => `still shows as reconciling, long after its timeout at ${due}`,
  interval: (due) => `still shows Ready, but the reconcile that was due at ${due} never ran`,
};

/** A wait that Holdup finds no reason for, at a controller that is plainly alive. */
function explainDisagreement(graph: ResolvedGraph, node: FluxNode, due: number): Explanation | undefined {
  const { flux } = node;
  const message = flux.ready?.message ?? '';
  if (cannotDownload(message)) {
    return {
      summary: say`${fullName(node)} cannot download the artifact that its source lists: source-controller may have lost its storage.`,
      outlook: 'needs-action',
      evidence: [evidence('status', node, say`It says: ${quoted(node, message)}`)],
      fix: [readControllerLog(graph.index, controllerTarget(graph.index, graph.index.sourceOf(flux) ?? flux))],
    };
  }
  if (node.progress?.phase !== 'waiting' || !isHeldByLiveController(graph.index, flux, due)) return undefined;
  return {
    summary: say`${fullName(node)} is still waiting according to Flux, though its source and dependencies look ready: ${quoted(node, message)}.`,
    outlook: 'needs-action',
    evidence: [evidence('event', node, say`Its controller has retried it since ${spokenTime(due)}, so it is running`)],
    fix: [readControllerLog(graph.index, controllerTarget(graph.index, flux))],
  };
}

export function explainOverdue(graph: ResolvedGraph, node: FluxNode, what: OverdueStep, due: number): Explanation {
  const disagreement = what === 'retry' ? explainDisagreement(graph, node, due) : undefined;
  if (disagreement) return disagreement;
  const { flux } = node;
  const controller = flux.rules.controller;
  const shard = shardOf(flux);
  const suspect = shard
    ? say`no ${controller} seems to serve its shard ${quote(node.id, shard)}`
    : say`${controller} may be down or overloaded`;
  const status = flux.ready
    ? say`Its stale status says: ${quoted(node, flux.ready.message)}${what === 'retry' ? ', though its source and dependencies look ready' : ''}`
    : say`It has no Ready condition`;
  return {
    summary: say`${fullName(node)} ${OVERDUE_WORDS[what](spokenTime(due))}: ${suspect}.`,
    outlook: 'needs-action',
    evidence: [evidence('status', node, status), ...mayBeRefused(graph, node)],
    fix: [
      ...(shard
        ? [{ text: say`Correct its sharding.fluxcd.io/key label, or start a controller for that shard.` }]
        : []),
      readControllerLog(graph.index, controllerTarget(graph.index, flux)),
    ],
  };
}

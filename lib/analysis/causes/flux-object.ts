import { spokenTime } from '../../base/duration';
import { plain, quote, say } from '../../base/sentence';
import { reconcileCommand, resumeCommand } from '../../flux/commands';
import { revisionOf, shardOf, suspensionOf } from '../../flux/flux-object';
import { quoted } from '../../flux/messages/tidy';
import { briefRevision } from '../../flux/revision';
import { scalar } from '../../flux/snippets';
import { kubectl } from '../../kube/kubectl';
import { fullName, joined } from '../../report/words';
import { readingsOf } from '../graph/edge-facts';
import { blockingEdgesTo, type FluxNode, type ResolvedEdge, type ResolvedGraph } from '../graph/graph';
import { evidence, type Explanation, NOTHING_TO_DO, paste, run } from '../words/explanation';
import { expressionEvidence, waitersWords, whereDeclared } from '../words/waiters';

// Flux objects that hold others up without having failed.

const MANAGERS: Readonly<Record<string, string>> = { flux: 'with the flux CLI', 'kustomize-controller': 'in Git' };

function offeredRevision(graph: ResolvedGraph, node: FluxNode) {
  const source = graph.index.sourceOf(node.flux);
  return source?.artifact
    ? quote(source.id, briefRevision(source.artifact), 'the newest revision')
    : 'the newest revision';
}

export function explainSuspended(graph: ResolvedGraph, node: FluxNode): Explanation {
  const { flux } = node;
  const { by, at: when } = suspensionOf(flux);
  const isBehind = blockingEdgesTo(node).some(({ hold }) => hold?.is === 'revision');
  const effect = isBehind
    ? say`at ${quote(node.id, briefRevision(revisionOf(flux)))}, and its dependents wait for it to apply ${offeredRevision(graph, node)}`
    : say`and will not become ready until it is resumed`;
  const how = Object.hasOwn(MANAGERS, by) ? MANAGERS[by] : `by ${by}`;
  const resume = run(say`Find out why it was suspended, then resume it:`, resumeCommand(flux), node);
  return {
    summary: say`${fullName(node)} is suspended ${effect}.`,
    outlook: 'needs-action',
    evidence: [
      ...(by
        ? [
            evidence(
              'status',
              node,
              say`Suspended ${quote(node.id, how ?? '')}${when ? ` at ${spokenTime(when)}` : ''}`,
            ),
          ]
        : []),
      ...(flux.ready
        ? [
            evidence(
              'status',
              node,
              say`Its status is frozen at Ready=${quoted(node, `${flux.ready.status}: ${flux.ready.message}`)}`,
            ),
          ]
        : []),
      ...waitersWords(node),
    ],
    fix:
      by === 'kustomize-controller'
        ? [
            {
              text: say`Remove suspend: true from its manifest${whereDeclared(node)}. Otherwise Flux suspends it again.`,
            },
            resume,
          ]
        : [resume],
  };
}

export function explainUnmetExpression(node: FluxNode, edge: ResolvedEdge): Explanation {
  const { from, type } = edge;
  const reading = readingsOf(edge).at(-1);
  const values = (reading?.values ?? []).map(({ path, value }) =>
    quote(/^self\b/.test(path) ? from.id : node.id, `${path} is ${value}`),
  );
  return {
    summary: say`${fullName(node)} is Ready, but does not meet the ${type === 'dependsOn' ? 'readyExpr' : 'healthCheckExprs'} of ${fullName(from)}${values.length ? say`: ${joined(values, ', ')}` : ''}.`,
    outlook: 'needs-action',
    evidence: [...expressionEvidence(node), ...waitersWords(node)],
    fix: [
      {
        text: say`Change one of the two objects so that ${quote(from.id, reading?.expression ?? 'the expression', 'the expression')} is true, or correct the expression in ${fullName(from)}.`,
      },
    ],
  };
}

export function explainApproval(node: FluxNode, plan: string): Explanation {
  const { flux } = node;
  return {
    summary: say`${fullName(node)} has planned changes and waits for someone to approve them.`,
    outlook: 'needs-action',
    evidence: [evidence('status', node, say`${quoted(node, flux.ready?.message ?? '')}`)],
    fix: [
      paste(
        say`Review the plan, then approve it${plan ? '' : ' by its id'}:`,
        `spec:\n  approvePlan: ${scalar(plan || 'PLAN-ID')}`,
        node,
      ),
    ],
  };
}

/** An object that is reconciling, or about to. */
export function explainInMotion(graph: ResolvedGraph, node: FluxNode): Explanation {
  const { flux } = node;
  const { why, message } = node.status;
  const base = { outlook: 'self-heals', evidence: expressionEvidence(node) } as const;
  const hurry = [NOTHING_TO_DO, run(say`To skip the wait:`, reconcileCommand(flux), node)];
  if (why.is === 'awaiting-retry') {
    return {
      ...base,
      summary: say`${fullName(node)} is no longer blocked, and is waiting for its next retry.`,
      fix: hurry,
      next: { event: 'retry', at: why.retryAt },
    };
  }
  if (why.is !== 'working') {
    const isBehind = blockingEdgesTo(node).some(({ hold }) => hold?.is === 'revision');
    const doing = isBehind
      ? say`has not yet picked up ${offeredRevision(graph, node)}`
      : say`is in a routine reconcile`;
    return { ...base, summary: say`${fullName(node)} ${doing}.`, fix: isBehind ? hurry : [NOTHING_TO_DO] };
  }
  const words = typeof message === 'string' ? message : plain(message);
  const doing = node.progress?.atWork
    ? say`is in progress: ${quoted(node, words.charAt(0).toLowerCase() + words.slice(1))}`
    : say`${node.progress?.phase === 'untouched' ? 'is new' : 'was changed'}, and its controller has not picked it up yet`;
  const shard = node.progress?.atWork ? '' : shardOf(flux);
  const inShard = say`Its label puts it in shard ${quote(node.id, shard)}, which needs a controller of its own`;
  return {
    ...base,
    ...(shard && { evidence: [evidence('analysis', node, inShard), ...base.evidence] }),
    summary: say`${fullName(node)} ${doing}.`,
    fix: [NOTHING_TO_DO, run(say`To follow it:`, kubectl('get', flux, '--watch'), node)],
    next: { event: 'timeout', at: why.timeoutAt },
  };
}

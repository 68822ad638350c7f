// Flux objects that hold others up without having failed.
import { kubectl, reconcileCommand, resumeCommand } from '../../flux/commands';
import { spokenTime } from '../../base/duration';
import { at, text } from '../../kube/fields';
import { briefRevision } from '../../flux/revision';
import { scalar } from '../../flux/snippets';
import type { Draft } from '../tracers/graph-builder';
import { waitsOn, type FluxVertex, type Link } from '../graph/graph';
import { shardOf } from '../states/overdue';
import { revisionOf, suspensionOf } from '../states/flux-status';
import { plain, quote, say } from '../../report/sentence';
import { fullName, joined } from '../../report/words';
import { expressionEvidence, waitersWords, whereDeclared } from './common';
import { evidence, NOTHING_TO_DO, paste, quoted, run, type Explanation } from './explanation';

const MANAGERS: Readonly<Record<string, string>> = { flux: 'with the flux CLI', 'kustomize-controller': 'in Git' };

function offeredRevision(draft: Draft, vertex: FluxVertex) {
  const source = draft.world.sourceOf(vertex.known.flux);
  return source?.artifact ? quote(source.id, briefRevision(source.artifact)) : 'the newest revision';
}

export function explainSuspended(draft: Draft, vertex: FluxVertex): Explanation {
  const { flux } = vertex.known;
  const { by, at: when } = suspensionOf(flux);
  const isBehind = waitsOn(vertex).some(({ gate }) => gate === 'revision');
  const effect = isBehind
    ? say`at ${quote(vertex.id, briefRevision(revisionOf(flux)))}, and its dependents wait for it to apply ${offeredRevision(draft, vertex)}`
    : say`and will not become ready until it is resumed`;
  const how = Object.hasOwn(MANAGERS, by) ? MANAGERS[by] : `by ${by}`;
  const resume = run(say`Find out why it was suspended, then resume it:`, resumeCommand(flux), vertex);
  return {
    summary: say`${fullName(vertex)} is suspended ${effect}.`,
    outlook: 'needs-action',
    evidence: [
      ...(by
        ? [
            evidence(
              'status',
              vertex,
              say`Suspended ${quote(vertex.id, how ?? '')}${when ? ` at ${spokenTime(when)}` : ''}`,
            ),
          ]
        : []),
      ...(flux.ready
        ? [
            evidence(
              'status',
              vertex,
              say`Its status is frozen at Ready=${quoted(vertex, `${flux.ready.status}: ${flux.ready.message}`)}`,
            ),
          ]
        : []),
      ...waitersWords(vertex),
    ],
    fix:
      by === 'kustomize-controller'
        ? [{ text: say`Take suspend: true out of it${whereDeclared(vertex)}, or Flux sets it again.` }, resume]
        : [resume],
  };
}

export function explainUnmetExpression(vertex: FluxVertex, { from, type, readings }: Link): Explanation {
  const reading = readings?.at(-1);
  const values = (reading?.values ?? []).map(({ path, value }) =>
    quote(/^self\b/.test(path) ? from.id : vertex.id, `${path} is ${value}`),
  );
  return {
    summary: say`${fullName(vertex)} is Ready, but does not meet the ${type === 'dependsOn' ? 'readyExpr' : 'healthCheckExprs'} of ${fullName(from)}${values.length ? say`: ${joined(values, ', ')}` : ''}.`,
    outlook: 'needs-action',
    evidence: [...expressionEvidence(vertex), ...waitersWords(vertex)],
    fix: [
      {
        text: say`Change one of the two so that ${quote(from.id, reading?.expression ?? 'the expression')} holds, or correct the expression in ${fullName(from)}.`,
      },
    ],
  };
}

export function explainApproval(vertex: FluxVertex): Explanation {
  const { flux } = vertex.known;
  const plan =
    /approvePlan: "([^"]+)"/.exec(flux.ready?.message ?? '')?.[1] ?? text(at(flux.status, 'plan', 'pending'));
  return {
    summary: say`${fullName(vertex)} has planned changes and waits for someone to approve them.`,
    outlook: 'needs-action',
    evidence: [evidence('status', vertex, say`${quoted(vertex, flux.ready?.message ?? '')}`)],
    fix: [paste(say`Review the plan, then approve it:`, `spec:\n  approvePlan: ${scalar(plan || 'auto')}`, vertex)],
  };
}

/** At work, or about to be. */
export function explainInMotion(draft: Draft, vertex: FluxVertex): Explanation {
  const { flux } = vertex.known;
  const { why, message } = vertex.verdict;
  const base = { outlook: 'self-heals', evidence: expressionEvidence(vertex) } as const;
  const hurry = [NOTHING_TO_DO, run(say`To skip the wait:`, reconcileCommand(flux), vertex)];
  if (why.is === 'awaiting-retry') {
    return {
      ...base,
      summary: say`${fullName(vertex)} is free to go, and only waits for its next retry.`,
      fix: hurry,
      next: { event: 'retry', at: why.retryAt },
    };
  }
  if (why.is !== 'working') {
    const isBehind = waitsOn(vertex).some(({ gate }) => gate === 'revision');
    const doing = isBehind ? say`has yet to pick up ${offeredRevision(draft, vertex)}` : say`is in a routine re-run`;
    return { ...base, summary: say`${fullName(vertex)} ${doing}.`, fix: isBehind ? hurry : [NOTHING_TO_DO] };
  }
  const words = typeof message === 'string' ? message : plain(message);
  const doing = vertex.progress?.atWork
    ? say`is at work: ${quoted(vertex, words.charAt(0).toLowerCase() + words.slice(1))}`
    : say`${vertex.progress?.phase === 'untouched' ? 'is new' : 'was changed'}, and its controller has yet to pick it up`;
  const shard = vertex.progress?.atWork ? '' : shardOf(flux);
  const inShard = say`Its label puts it in shard ${quote(vertex.id, shard)}, which needs a controller of its own`;
  return {
    ...base,
    ...(shard && { evidence: [evidence('analysis', vertex, inShard), ...base.evidence] }),
    summary: say`${fullName(vertex)} ${doing}.`,
    fix: [NOTHING_TO_DO, run(say`To follow it:`, kubectl('get', flux, '--watch'), vertex)],
    next: { event: 'timeout', at: why.timeoutAt },
  };
}

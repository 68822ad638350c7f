import { MINUTE } from '../../base/duration';
import { quote, say } from '../../base/sentence';
import { resumeCommand } from '../../flux/commands';
import type { FluxKind } from '../../flux/kinds/flux-kind';
import { KUSTOMIZATION } from '../../flux/kinds/kustomization';
import { isHelmRepository } from '../../flux/kinds/sources';
import { healthCheckLines, scalar } from '../../flux/snippets';
import type { Condition } from '../../kube/conditions';
import { isCustomResource } from '../../kube/group-kind';
import { type OwnPhase, ownPhaseOf } from '../../kube/health/own-phase';
import type { KubeObject } from '../../kube/object';
import { thirdPartyKindOf } from '../../kube/third-party/kinds';
import { readyConditionOf } from '../../kube/third-party/own-error';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { usesLegacyWait } from '../edges/health-targets';
import { judgementOf, readingsOf } from '../graph/edge-facts';
import { type FluxNode, isFluxNode, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { fluxMinor } from '../index/flux-version';
import { isPassedCheck } from '../states/custom-resources';
import { paste, run } from '../words/explanation';
import { beforeMovingFrom } from '../words/moving-objects';
import { kustomizationOf } from '../words/ordering-advice';
import type { FindingFacts, FindingRule } from './rule';

const takesExpressions = ({ applies }: FluxKind, minor: number) => minor >= (applies?.expressionsSince ?? Infinity);

type Expressions = Pick<OwnPhase, 'current' | 'failed' | 'certain'>;

const isTrue = (type: string) => `status.conditions.exists(c, c.type == '${type}' && c.status == 'True')`;

const expressionLines = ({ apiVersion, kind }: KubeObject, { current, failed }: Expressions) => [
  '  healthCheckExprs:',
  `    - apiVersion: ${scalar(apiVersion)}`,
  `      kind: ${scalar(kind)}`,
  `      current: ${scalar(current)}`,
  ...(failed ? [`      failed: ${scalar(failed)}`] : []),
];

function fixFor(
  graph: ResolvedGraph,
  waiter: FluxNode,
  target: ResolvedNode,
  object: KubeObject,
  phase: Expressions,
): FixStep[] {
  const minor = fluxMinor(graph.index);
  // The check has passed at once so far. A real wait needs the time that the work takes.
  const timeout = waiter.flux.timeout < 30 * MINUTE ? ['  timeout: 30m'] : [];
  const expressions = [...timeout, ...expressionLines(object, phase)];
  const guess = phase.certain ? '' : ' (fill in the value that means it is ready)';
  if (!takesExpressions(KUSTOMIZATION, minor)) {
    return [
      {
        text: say`Reading that status needs healthCheckExprs, which came with Flux 2.5. Upgrade, or apply a Job beside it that waits for it, and health-check the Job.`,
      },
    ];
  }
  if (takesExpressions(waiter.flux.rules, minor)) {
    const strategy = usesLegacyWait(graph, waiter.flux) ? ['  waitStrategy:', '    name: poller'] : [];
    return [
      paste(
        say`Tell ${fullName(waiter)} how to read that status${guess}, and give it a timeout that is long enough:`,
        ['spec:', ...strategy, ...expressions].join('\n'),
        waiter,
        target,
      ),
    ];
  }
  const applier = kustomizationOf(waiter);
  const words = say`It does not support healthCheckExprs in this cluster. Check the resource from ${applier ? fullName(applier) : 'a Kustomization'} instead${guess}, with wait off, and put what must wait in a Kustomization that depends on that one:`;
  return [
    paste(
      words,
      ['spec:', '  wait: false', ...healthCheckLines(object.apiVersion, target.target), ...expressions].join('\n'),
      target,
    ),
    ...beforeMovingFrom(applier),
  ];
}

function onCustomResource(
  graph: ResolvedGraph,
  waiter: FluxNode,
  target: ResolvedNode,
  object: KubeObject,
): FindingFacts[] {
  const phase = ownPhaseOf(object);
  if (!phase) return [];
  const isNamed = !waiter.flux.waits;
  const reason = usesLegacyWait(graph, waiter.flux)
    ? "Helm's wait passes every custom resource at once"
    : 'it has no Ready condition, so the check passes at once';
  const now =
    phase.value && phase.reads !== 'good'
      ? say`, even now that ${quote(target.id, `${phase.path} is "${phase.value}"`)}`
      : say`, whatever ${quote(target.id, phase.path)} says`;
  return [
    {
      code: 'vacuous-health-check',
      severity: phase.fromCondition && !isNamed ? 'info' : 'warning',
      parties: [waiter, target],
      message: say`${fullName(waiter)} does not really wait for ${fullName(target)}: ${reason}${now}.`,
      fix: fixFor(graph, waiter, target, object, phase),
    },
  ];
}

/** The check passes what reports an error. */
function onOwnError(
  graph: ResolvedGraph,
  waiter: FluxNode,
  target: ResolvedNode,
  object: KubeObject,
  error: Condition,
): FindingFacts {
  const ready = readyConditionOf(object)?.type ?? thirdPartyKindOf(object)?.ready?.[0] ?? error.type;
  const types = new Set([ready, error.type]);
  // A Certificate is Issuing only for a while.
  types.delete('Issuing');
  const current = [...types].map(isTrue).join(' && ');
  return {
    code: 'vacuous-health-check',
    severity: 'warning',
    parties: [waiter, target],
    message: say`The check of ${fullName(waiter)} passes ${fullName(target)}, although ${quote(target.id, `its ${error.type} condition is False`)}.`,
    fix: fixFor(graph, waiter, target, object, { current, certain: true }),
  };
}

function onFluxObject(waiter: FluxNode, target: FluxNode): FindingFacts {
  const { flux } = target;
  return {
    code: 'vacuous-health-check',
    severity: 'warning',
    parties: [waiter, target],
    message: say`The check of ${fullName(waiter)} on ${fullName(target)} passes although that has never been reconciled${flux.suspended ? ': it was created suspended' : ''}.`,
    fix: [
      flux.suspended
        ? run(say`Resume it:`, resumeCommand(flux), target)
        : { text: say`Find out why no controller reconciles it.` },
    ],
  };
}

function hasNeverRun({ flux, state }: FluxNode): boolean {
  return (
    (state === 'suspended' || state === 'failed') && (!flux.ready || flux.ready.reason === 'ReconciliationDisabled')
  );
}

function ofPassedCheck(graph: ResolvedGraph, waiter: FluxNode, edge: ResolvedEdge): FindingFacts[] {
  const { to } = edge;
  if (!to.indexed) return [];
  if (isFluxNode(to)) return hasNeverRun(to) && !isHelmRepository(to.target) ? [onFluxObject(waiter, to)] : [];
  const { why } = to.status;
  if (why.is === 'own-error' && !readingsOf(edge).length)
    return [onOwnError(graph, waiter, to, to.indexed.object, why.error)];
  return judgementOf(edge)?.health?.vacuous && isCustomResource(to.target)
    ? onCustomResource(graph, waiter, to, to.indexed.object)
    : [];
}

export const vacuousHealthCheck: FindingRule = (graph) => {
  // Time alone can turn a target's state, while its waiter stays as it was.
  const targets = graph.active.filter((node) => (isFluxNode(node) ? hasNeverRun(node) : node.state !== 'ready'));
  const edges = [...graph.activeFlux.flatMap((node) => node.edges), ...targets.flatMap(({ incoming }) => incoming)];
  return [...new Set(edges.filter(isPassedCheck))].flatMap((edge) =>
    isFluxNode(edge.from) ? ofPassedCheck(graph, edge.from, edge) : [],
  );
};

import { resumeCommand } from '../../flux/commands';
import { isCustomResource } from '../../flux/kinds';
import type { KubeObject } from '../../kube/object';
import { healthCheckLines, scalar } from '../../flux/snippets';
import type { Draft } from '../tracers/graph-builder';
import { fluxMinor } from '../index/flux-version';
import { isFluxVertex, type FluxVertex, type Vertex } from '../graph/graph';
import { paste, run } from '../causes/explanation';
import { kustomizationOf } from '../causes/ordering-advice';
import { usesLegacyWait } from '../edges/health-targets';
import type { FixStep } from '../../report/report';
import { quote, say } from '../../report/sentence';
import { fullName } from '../../report/words';
import { ownPhaseOf, type OwnPhase } from '../../kube/health/own-phase';
import type { Fault, Rule } from './rule';

const EXPRESSIONS_SINCE = { Kustomization: 5, HelmRelease: 8 };

const expressionLines = ({ apiVersion, kind }: KubeObject, { current, failed }: OwnPhase) => [
  '  healthCheckExprs:',
  `    - apiVersion: ${scalar(apiVersion)}`,
  `      kind: ${scalar(kind)}`,
  `      current: ${scalar(current)}`,
  ...(failed ? [`      failed: ${scalar(failed)}`] : []),
];

function fixFor(draft: Draft, waiter: FluxVertex, target: Vertex, object: KubeObject, phase: OwnPhase): FixStep[] {
  const minor = fluxMinor(draft.world);
  const expressions = expressionLines(object, phase);
  const guess = phase.certain ? '' : ' (put in the value that it has when it is done)';
  if (minor < EXPRESSIONS_SINCE.Kustomization) {
    return [
      {
        text: say`This Flux cannot be told how to read that status: that came with Flux 2.5. Upgrade, or apply a Job beside it that waits for it, and health-check the Job.`,
      },
    ];
  }
  if (waiter.target.kind === 'Kustomization')
    return [
      paste(
        say`Tell ${fullName(waiter)} how to read it${guess}:`,
        ['spec:', ...expressions].join('\n'),
        waiter,
        target,
      ),
    ];
  if (waiter.target.kind === 'HelmRelease' && minor >= EXPRESSIONS_SINCE.HelmRelease) {
    const strategy = usesLegacyWait(draft, waiter.known.flux) ? ['  waitStrategy:', '    name: poller'] : [];
    return [
      paste(
        say`Tell ${fullName(waiter)} how to read it${guess}, and give it a timeout that is long enough:`,
        ['spec:', ...strategy, ...expressions].join('\n'),
        waiter,
        target,
      ),
    ];
  }
  const applier = kustomizationOf(waiter);
  const words = say`It cannot be told how to read that status here. Check it from ${applier ? fullName(applier) : 'a Kustomization'} instead${guess}, with wait off, and put what must wait in a Kustomization that depends on that one:`;
  return [
    paste(
      words,
      ['spec:', '  wait: false', ...healthCheckLines(object.apiVersion, target.target), ...expressions].join('\n'),
      target,
    ),
  ];
}

function onCustomResource(draft: Draft, waiter: FluxVertex, target: Vertex, object: KubeObject): Fault[] {
  const phase = ownPhaseOf(object);
  if (!phase) return [];
  const isNamed = !waiter.known.flux.waits;
  const reason = usesLegacyWait(draft, waiter.known.flux)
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
      fix: fixFor(draft, waiter, target, object, phase),
    },
  ];
}

function onFluxObject(waiter: FluxVertex, target: FluxVertex): Fault {
  const { flux } = target.known;
  return {
    code: 'vacuous-health-check',
    severity: 'warning',
    parties: [waiter, target],
    message: say`The check of ${fullName(waiter)} on ${fullName(target)} passes although that has never run${flux.suspended ? ': it was created suspended' : ''}.`,
    fix: [
      flux.suspended
        ? run(say`Resume it:`, resumeCommand(flux), target)
        : { text: say`Find out why no controller reconciles it.` },
    ],
  };
}

function hasNeverRun({ known: { flux }, state }: FluxVertex): boolean {
  return (
    (state === 'suspended' || state === 'failed') && (!flux.ready || flux.ready.reason === 'ReconciliationDisabled')
  );
}

export const vacuousHealthCheck: Rule = (draft) =>
  draft.fluxVertices
    .filter(({ links }) =>
      links.some(({ health, to }) => health?.status === 'Current' && (health.vacuous || to.state !== 'ready')),
    )
    .flatMap((waiter) =>
      waiter.links.flatMap(({ type, to, health }) => {
        if (type !== 'healthCheck' || health?.status !== 'Current' || !to.known) return [];
        if (isFluxVertex(to))
          return hasNeverRun(to) && to.target.kind !== 'HelmRepository' ? [onFluxObject(waiter, to)] : [];
        return health.vacuous && isCustomResource(to.target)
          ? onCustomResource(draft, waiter, to, to.known.object)
          : [];
      }),
    );

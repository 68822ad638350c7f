import { kubectl } from '../../flux/commands';
import { spokenTime } from '../../base/duration';
import type { FluxObject } from '../../flux/flux-object';
import { cannotDownload } from '../../flux/messages';
import { chartSourceOf } from '../../flux/references';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex, Lapse } from '../graph/graph';
import { shardOf } from '../states/overdue';
import { GRACE } from '../index/grace-periods';
import type { FixStep } from '../../report/report';
import { quote, say } from '../../report/sentence';
import { fullName } from '../../report/words';
import { evidence, quoted, run, type Explanation } from './explanation';

const CONTROLLERS: Readonly<Record<string, string>> = {
  'kustomize.toolkit.fluxcd.io': 'kustomize-controller',
  'helm.toolkit.fluxcd.io': 'helm-controller',
  'source.toolkit.fluxcd.io': 'source-controller',
  'source.extensions.fluxcd.io': 'source-watcher',
  'fluxcd.controlplane.io': 'flux-operator',
  'infra.contrib.fluxcd.io': 'tofu-controller',
};

const controllerOf = ({ group }: FluxObject) => CONTROLLERS[group] ?? 'controller';

const LAPSES: Readonly<Record<Lapse, (due: string) => string>> = {
  'first-run': (due) => `has never been reconciled, though it has been there since ${due}`,
  'new-generation': () => 'was changed, but its status is still of an older generation',
  'new-revision': () => 'has not picked up the new revision of its source',
  retry: (due) => `has had nothing to wait for since ${due}, but Flux has not tried it again`,
  timeout: (due) => `is still shown as at work, far past its own timeout at ${due}`,
  interval: (due) => `still shows Ready, but its run at ${due} never came`,
};

function readLog(controller: string): FixStep {
  const deployment = { group: 'apps', kind: 'Deployment', namespace: 'flux-system', name: controller };
  return run(
    say`Check that the controller runs, and read its log:`,
    `kubectl get pods -n flux-system && ${kubectl('logs', deployment, '--tail=50')}`,
  );
}

/** A wait that Holdup finds no reason for, at a controller that is plainly alive. */
function explainDisagreement(draft: Draft, vertex: FluxVertex, due: number): Explanation | undefined {
  const { flux } = vertex.known;
  const message = flux.ready?.message ?? '';
  if (cannotDownload(message)) {
    return {
      summary: say`${fullName(vertex)} cannot download the artifact that its source has on record: source-controller may have lost its storage.`,
      outlook: 'needs-action',
      evidence: [evidence('status', vertex, say`It says: ${quoted(vertex, message)}`)],
      fix: [readLog('source-controller')],
    };
  }
  const lastLook = draft.world.eventsOf(vertex.id).find(({ reason }) => reason === 'DependencyNotReady')?.at;
  if (vertex.progress?.phase !== 'waiting' || !lastLook || lastLook < due + GRACE.queue / 2) return undefined;
  return {
    summary: say`${fullName(vertex)} is held by Flux, though Holdup finds every gate open: ${quoted(vertex, message)}.`,
    outlook: 'needs-action',
    evidence: [
      evidence('event', vertex, say`Its controller has looked again since ${spokenTime(due)}, so it is running`),
    ],
    fix: [readLog(controllerOf(flux))],
  };
}

export function explainOverdue(draft: Draft, vertex: FluxVertex, what: Lapse, due: number): Explanation {
  const disagreement = what === 'retry' ? explainDisagreement(draft, vertex, due) : undefined;
  if (disagreement) return disagreement;
  const { flux } = vertex.known;
  const controller = controllerOf(flux);
  const shard = shardOf(flux);
  const suspect = shard
    ? say`no ${controller} seems to serve its shard ${quote(vertex.id, shard)}`
    : say`${controller} may be down or overloaded`;
  const chartSource = what === 'first-run' ? chartSourceOf(flux, flux.spec) : undefined;
  const status = flux.ready
    ? say`Its stale status says: ${quoted(vertex, flux.ready.message)}${what === 'retry' ? ', while Holdup finds every gate open' : ''}`
    : say`It has no Ready condition`;
  const banned = say`Its chart's source is in another namespace; where --no-cross-namespace-refs forbids that, only the log says so`;
  return {
    summary: say`${fullName(vertex)} ${LAPSES[what](spokenTime(due))}: ${suspect}.`,
    outlook: 'needs-action',
    evidence: [
      evidence('status', vertex, status),
      ...(chartSource && chartSource.namespace !== flux.namespace ? [evidence('analysis', vertex, banned)] : []),
    ],
    fix: [
      ...(shard
        ? [{ text: say`Correct its sharding.fluxcd.io/key label, or start a controller for that shard.` }]
        : []),
      readLog(controller),
    ],
  };
}

import { conditionsOf } from '../../kube/conditions';
import type { Failure } from '../../flux/failure';
import { at, fields } from '../../kube/fields';
import { core, WORKLOAD_KINDS } from '../../flux/kinds';
import { failedWebhook } from '../../flux/messages';
import { targetOf, type Target } from '../../kube/ref';
import { matchesSelector, selectorOfLabels } from '../../kube/selector';
import { isServing } from '../../kube/health/workloads';
import type { Draft } from './graph-builder';
import type { FluxVertex } from '../graph/graph';
import type { Known } from '../index/indexed-object';
import type { Outcome } from '../edges/outcome';

const SERVER_KINDS = WORKLOAD_KINDS.filter(({ group }) => group === 'apps');

function backendsOf({ world }: Draft, service: Target): Known[] {
  const workloads = SERVER_KINDS.flatMap((kind) => world.inNamespace(kind, service.namespace));
  const known = world.get(service.id);
  if (!known)
    return world.sight(service) === 'absent' ? [] : workloads.filter(({ target }) => target.name === service.name);
  const selector = selectorOfLabels(at(known.object.spec, 'selector'));
  if (!selector.length) return [];
  return workloads.filter(({ object }) =>
    matchesSelector(selector, fields(at(object.spec, 'template', 'metadata', 'labels'))),
  );
}

/** Whether a Service that selects no known workload may have one that was not read. */
export function mayHaveUnseenBackend({ world }: Draft, { namespace }: Target): boolean {
  const deployments = targetOf({ group: 'apps', kind: 'Deployment' }, namespace, '');
  return world.sight(deployments) !== 'absent';
}

/** One that served all along while the call failed is not the reason. */
function cameUpSince({ object }: Known, failure: Failure): boolean {
  const available = conditionsOf(object).find(({ type }) => type === 'Available');
  return available ? (available.since ?? 0) >= (failure.at ?? 0) : failure.message.includes('no endpoints available');
}

/** A failing webhook leads, through its Service, to the workload behind it. */
export function linkWebhook(draft: Draft, vertex: FluxVertex, failure: Failure): Outcome {
  const { webhook, service: address } = failedWebhook(failure.message) ?? {};
  if (!webhook || !address) return undefined;
  const service = targetOf(core('Service'), address.namespace, address.name);
  for (const kind of [service, ...SERVER_KINDS]) draft.wants.kind(kind, service.namespace);
  const backends = backendsOf(draft, service);
  const claim = { reason: `webhook ${webhook} does not answer`, needs: { is: 'webhook', name: webhook } } as const;
  if (!backends.length) {
    const notFound = /service \\?"[^"]+" not found/.test(failure.message);
    if (notFound && draft.world.sight(service) === 'present') return 'recovered';
    draft.link(vertex, draft.vertex(service), 'needs', { ...claim, holds: true, notFound });
    return 'blocked';
  }
  const holds = !backends.some(({ object }) => isServing(object));
  // Only its Pods could tell a backend that is starting from one that never will.
  const gaveUp = holds && draft.world.mayLack(targetOf(core('Pod'), service.namespace, ''));
  for (const { target } of backends) draft.link(vertex, draft.vertex(target), 'needs', { ...claim, holds, gaveUp });
  if (holds) return 'blocked';
  return !failure.message.includes('x509') && backends.some((backend) => cameUpSince(backend, failure))
    ? 'recovered'
    : undefined;
}

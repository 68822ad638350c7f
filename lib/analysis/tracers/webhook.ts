import { say } from '../../base/sentence';
import type { Failure } from '../../flux/failure';
import { failedWebhook, type WebhookFailure } from '../../flux/messages/errors';
import { conditionNamed, conditionsOf } from '../../kube/conditions';
import { at, fields } from '../../kube/fields';
import { core, isService, WORKLOAD_KINDS } from '../../kube/group-kind';
import { isServing } from '../../kube/health/workloads';
import { type Target, targetOf } from '../../kube/ref';
import { matchesSelector, selectorOfLabels } from '../../kube/selector';
import { fullName } from '../../report/words';
import { explainMissing } from '../causes/absent';
import type { ResolvedNode } from '../graph/graph';
import { kindsIn } from '../graph/reads';
import { ClusterIndex } from '../index/cluster-index';
import type { IndexedObject } from '../index/indexed-object';
import { run } from '../words/explanation';
import { resetSteps, roleOf, waitersWords, whereDeclared } from '../words/waiters';
import { localError } from './run-tracers';
import type { Tracer } from './tracer';

const SERVER_KINDS = WORKLOAD_KINDS.filter(({ group }) => group === 'apps');
const LIST_WEBHOOKS = 'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations';

function backendsOf(index: ClusterIndex, service: Target): IndexedObject[] {
  const workloads = SERVER_KINDS.flatMap((kind) => index.inNamespace(kind, service.namespace));
  const indexed = index.get(service.id);
  if (!indexed)
    return index.presenceOf(service) === 'absent' ? [] : workloads.filter(({ target }) => target.name === service.name);
  const selector = selectorOfLabels(at(indexed.object.spec, 'selector'));
  if (!selector.length) return [];
  return workloads.filter(({ object }) =>
    matchesSelector(selector, fields(at(object.spec, 'template', 'metadata', 'labels'))),
  );
}

/** One that served all along while the call failed is not the reason. */
function cameUpSince({ object }: IndexedObject, failure: Failure, { fault }: WebhookFailure): boolean {
  const available = conditionNamed(conditionsOf(object), 'Available');
  return available ? (available.since ?? 0) >= (failure.at ?? 0) : fault === 'no-endpoints';
}

function faultOf({ state, target, indexed }: ResolvedNode): string {
  if (state === 'unknown') return 'does not answer, and Holdup cannot see the workload behind it';
  if (isService(target)) return 'has no working backend';
  return at(indexed?.object.spec, 'replicas') === 0 ? 'is scaled to zero' : 'has no ready Pod';
}

/** A failing webhook leads, through its Service, to the workload behind it. */
export const webhook: Tracer = {
  trace(node, { index }) {
    const failure = localError(node);
    const call = failure && failedWebhook(failure.message);
    if (!failure || !call?.service) return undefined;

    const { webhook: name, fault } = call;
    const service = targetOf(core('Service'), call.service.namespace, call.service.name);
    const reads = { kinds: kindsIn(service.namespace, service, ...SERVER_KINDS) };
    const reason = `webhook ${name} does not answer`;
    const backends = backendsOf(index, service);
    if (!backends.length) {
      if (fault === 'no-service' && index.presenceOf(service) === 'present') return { reads, recovered: true };
      return {
        reads,
        behind: [{ to: service, name, hold: { is: fault === 'no-service' ? 'not-found' : 'not-ready', reason } }],
      };
    }

    const isDown = !backends.some(({ object }) => isServing(object));
    // Only its Pods could tell a backend that is starting from one that never will.
    const gaveUp = index.mayLack(targetOf(core('Pod'), service.namespace, ''));
    const hold = isDown ? ({ is: 'not-ready', reason, gaveUp } as const) : undefined;
    return {
      reads,
      behind: backends.map(({ target: to }) => ({ to, name, hold })),
      recovered: !isDown && fault !== 'certificate' && backends.some((backend) => cameUpSince(backend, failure, call)),
    };
  },

  /** A backend can pass kstatus and still serve nothing, as when it is scaled to zero. */
  status({ target, indexed }, usual, { index, ownership }) {
    const { state, since, why } = usual;
    // One that Flux applied only has to be applied again.
    if (why.is === 'missing') return ownership.listedBy(target.id) ? undefined : usual;
    if (!indexed || state !== 'ready') return undefined;
    const deployments = targetOf({ group: 'apps', kind: 'Deployment' }, target.namespace, '');
    if (isService(target) && index.presenceOf(deployments) !== 'absent')
      return { state: 'unknown', message: 'Does not answer, and its workload was not read', since };
    return {
      state: 'failed',
      message: at(indexed.object.spec, 'replicas') === 0 ? 'Scaled to zero' : 'Has no working backend',
      since,
    };
  },

  explain(node, graph) {
    const subject = say`${fullName(node)}${roleOf(node)}`;
    const orDelete = 'or, if it was removed on purpose, delete its webhook configuration too:';
    if (node.state === 'missing')
      return explainMissing(graph, node, {
        summary: say`${subject} does not exist.`,
        fix: [run(say`Install the webhook's server again ${orDelete}`, LIST_WEBHOOKS)],
      });
    return {
      summary: say`${subject} ${faultOf(node)}.`,
      outlook: 'needs-action',
      evidence: waitersWords(node),
      fix: [
        run(say`Get the webhook's server running again${whereDeclared(node)} ${orDelete}`, LIST_WEBHOOKS),
        ...resetSteps(node),
      ],
    };
  },

  role: (name) => say`which serves webhook ${name}`,
  carriesRisk: true,
};

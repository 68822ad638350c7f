import { conditionNamed, conditionsOf } from '@/lib/kube/conditions';
import { fields } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, idOfObject, type NodeId } from '@/lib/kube/ref';
import { analyse } from '@/lib/analysis/analyse';
import { perObject } from '@/lib/base/collections';
import type { Finding } from '@/lib/report/report';
import { celEvaluator } from '../cel-evaluator';
import type { Observation } from '../input';
import { dependencyRefsOf } from './flux-refs';

type Objects = ReadonlyMap<NodeId, KubeObject>;

const byId = ({ objects }: Observation): Objects => new Map(objects.map((object) => [idOfObject(object), object]));

const examined = perObject((checkout: Observation) => {
  const { applies = {}, locations = {}, specLines } = checkout.repository ?? {};
  return {
    findings: analyse({ ...checkout, evaluator: celEvaluator }).report.findings,
    declared: byId(checkout),
    // What the checkout could not resolve, the cluster shows. New facts would make every analysis a whole one.
    repository: { applies, unresolved: {}, locations, specLines },
  };
});

/** A cluster's observation with the findings and lines of its checkout. */
export function explainLive(live: Observation, checkout: Observation): Observation {
  const { findings, declared, repository } = examined(checkout);
  const running = findings.length ? byId(live) : new Map();
  return {
    ...live,
    repository,
    findings: findings.filter((finding) => !clusterKnowsBetter(finding, running, declared)),
  };
}

/** The checkout's findings are of a fresh cluster. This one may have got the missing part some other way. */
function clusterKnowsBetter({ code, nodes }: Finding, running: Objects, declared: Objects): boolean {
  const [subject = '', target = ''] = nodes;
  if (code === 'dangling-dependency') return running.has(target);
  if (code === 'missing-crd') return isReady(running.get(subject));
  return (
    code === 'cycle' && nodes.every((id) => running.has(id) && wiringOf(running.get(id)) === wiringOf(declared.get(id)))
  );
}

/** Ready, or in a routine re-run. The retry of a failed apply is Unknown too, but has not applied what it tries. */
function isReady(object: KubeObject | undefined): boolean {
  const { lastAppliedRevision, lastAttemptedRevision } = fields(object?.status);
  const ready = object && conditionNamed(conditionsOf(object), 'Ready');
  return ready?.status === 'True' || (ready?.status === 'Unknown' && lastAppliedRevision === lastAttemptedRevision);
}

const wiringOf = (object: KubeObject | undefined) => object && dependencyRefsOf(object).map(idOf).sort().join();

import { kubectl } from '../../flux/commands';
import { conditionsOf } from '../../kube/conditions';
import { spokenTime } from '../../base/duration';
import { texts, time } from '../../kube/fields';
import type { Draft } from '../tracers/graph-builder';
import { waitsOn, type Vertex } from '../graph/graph';
import { GRACE } from '../index/grace-periods';
import { quote, say } from '../../report/sentence';
import { fullName } from '../../report/words';
import { resetSteps, waitersWords } from './common';
import { evidence, NOTHING_TO_DO, quoted, run, type Explanation } from './explanation';

export function explainDeletion(draft: Draft, vertex: Vertex): Explanation {
  const object = vertex.known?.object;
  const deleted = time(object?.metadata.deletionTimestamp) ?? draft.now;
  const finalizers = texts(object?.metadata.finalizers);
  const isStuck = waitsOn(vertex).some(({ gaveUp }) => gaveUp) || draft.hasPassed(deleted + GRACE.deletion);
  const holder = finalizers.length
    ? say`: finalizer ${quote(vertex.id, finalizers.join(', '))} has not been removed`
    : '';
  // A namespace says in its conditions what is left in it, and a Flux object why it cannot clean up.
  const remains = (object ? conditionsOf(object) : []).filter(({ type, status }) =>
    vertex.target.kind === 'Namespace' ? status === 'True' : type === 'Ready' && status === 'False',
  );
  const force = run(
    say`Bring back the controller that owns the finalizer. Only if it is gone for good, remove the finalizer, which skips its clean-up:`,
    kubectl('patch', vertex.target, '--type=merge', '-p', '{"metadata":{"finalizers":null}}'),
    vertex,
  );
  return {
    summary: say`${fullName(vertex)} is ${isStuck ? 'stuck in deletion' : 'being deleted'}${holder}.`,
    outlook: isStuck ? 'needs-action' : 'self-heals',
    evidence: [
      evidence('status', vertex, say`Its deletion began at ${spokenTime(deleted)}`),
      ...remains.map(({ message }) => evidence('status', vertex, say`${quoted(vertex, message)}`)),
      ...waitersWords(vertex),
    ],
    fix: isStuck
      ? [
          finalizers.length ? force : run(say`See what is left of it:`, kubectl('describe', vertex.target), vertex),
          ...resetSteps(vertex),
        ]
      : [NOTHING_TO_DO],
  };
}

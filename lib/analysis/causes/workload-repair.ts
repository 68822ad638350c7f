import { say, type Sentence } from '../../base/sentence';
import { kubectl } from '../../flux/commands';
import { isJob, isWorkload } from '../../kube/group-kind';
import type { PodTrouble } from '../../kube/health/pods';
import { idOfObject, refOf } from '../../kube/ref';
import type { FixStep } from '../../report/report';
import type { ResolvedNode } from '../graph/graph';
import { run } from '../words/explanation';
import { whereDeclared } from '../words/waiters';

const ADVICE: Readonly<Record<PodTrouble['is'], (where: Sentence) => Sentence>> = {
  'image-pull': (where) =>
    say`Correct the image name or tag${where}. If it is right, check the pull secret and the registry`,
  'crash-loop': (where) => say`Read why it crashed, then correct or revert the change${where}`,
  exited: (where) => say`Read why it failed and correct that${where}`,
  config: (where) => say`Create what the container refers to, or correct the reference${where}`,
  unschedulable: (where) => say`Add capacity, or ease its requests, selectors or volumes${where}`,
  'not-ready': (where) => say`See why its Pod does not become ready, and correct that${where}`,
};

function lookAt({ pod, is, container }: PodTrouble): string {
  if (is === 'crash-loop') return kubectl('logs', refOf(pod), '-c', container, '--previous');
  return is === 'exited' ? kubectl('logs', refOf(pod), '-c', container) : kubectl('describe', refOf(pod));
}

/** What to do about an object that will not become healthy by itself. */
export function repair(node: ResolvedNode, trouble: PodTrouble | undefined): FixStep {
  const where = whereDeclared(node);
  const { target } = node;
  // A Job's template cannot be changed, and one that has failed never runs again.
  const again = isJob(target) ? ' Then delete the Job, so that Flux runs it again.' : '';
  const step = (advice: Sentence) => (again ? say`${advice}.${again} To look:` : say`${advice}:`);
  if (trouble) return run(step(ADVICE[trouble.is](where)), lookAt(trouble), node, { id: idOfObject(trouble.pod) });
  if (isJob(target))
    return run(step(say`See why it does not complete, and correct that${where}`), kubectl('logs', target), node);
  const look = isWorkload(target) ? 'See why its Pods do not come up' : 'See what its controller reports';
  return run(step(say`${look}, and correct that${where}`), kubectl('describe', target), node);
}

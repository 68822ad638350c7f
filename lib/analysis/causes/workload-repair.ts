import { kubectl } from '../../flux/commands';
import { isWorkload } from '../../flux/kinds';
import { idOfObject, refOf } from '../../kube/ref';
import type { PodTrouble } from '../../kube/health/pods';
import type { Vertex } from '../graph/graph';
import type { FixStep } from '../../report/report';
import { say, type Sentence } from '../../report/sentence';
import { whereDeclared } from './common';
import { run } from './explanation';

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
export function repair(vertex: Vertex, trouble: PodTrouble | undefined): FixStep {
  const where = whereDeclared(vertex);
  const { target } = vertex;
  // A Job's template cannot be changed, and one that has failed never runs again.
  const isJob = target.group === 'batch' && target.kind === 'Job';
  const again = isJob ? ' Then delete the Job, so that Flux runs it again.' : '';
  const step = (advice: Sentence) => (again ? say`${advice}.${again} To look:` : say`${advice}:`);
  if (trouble) return run(step(ADVICE[trouble.is](where)), lookAt(trouble), vertex, { id: idOfObject(trouble.pod) });
  if (isJob)
    return run(step(say`See why it does not complete, and correct that${where}`), kubectl('logs', target), vertex);
  const look = isWorkload(target) ? 'See why its Pods do not come up' : 'See what its controller reports';
  return run(step(say`${look}, and correct that${where}`), kubectl('describe', target), vertex);
}

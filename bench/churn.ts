import { at, records } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { failing, rerunning } from './fleet';
import type { Stand } from './stand';

const WRITES_A_SECOND = 100;
const MOST_IN_FLIGHT = 32;
/** The rest are routine runs. */
const STATE_CHANGE_EVERY = 50;

function readyKustomizations(fleet: readonly KubeObject[]): KubeObject[] {
  const isReady = (object: KubeObject) =>
    records(at(object.status, 'conditions')).some(({ type, status }) => type === 'Ready' && status === 'True');
  return fleet.filter((object) => object.kind === 'Kustomization' && isReady(object));
}

const isLeaf = ({ metadata }: KubeObject) => metadata.name === 'web' || metadata.name === 'admin';

/** A ready Kustomization that nothing depends on, and that churn leaves alone. */
export function probeOf({ fleet }: Stand): KubeObject {
  const probe = readyKustomizations(fleet).find(isLeaf);
  if (!probe) throw new Error('The fleet has no ready leaf.');
  return probe;
}

/** Writes statuses until stopped. Stopping puts them back, and gives the rate that the API server really took. */
export function startChurn(stand: Stand): () => Promise<number> {
  const probe = probeOf(stand);
  const pool = readyKustomizations(stand.fleet).filter((object) => object !== probe);
  const flapper = pool.findLast(isLeaf);
  const routine = pool.filter((object) => object !== flapper);
  const altered = new Set<KubeObject>();
  const inFlight = new Map<KubeObject, Promise<unknown>>();
  const started = performance.now();
  let [due, written] = [0, 0];
  let failure: unknown;

  function write(turn: number) {
    const flaps = turn % STATE_CHANGE_EVERY === 0;
    // Each object starts a run and ends it a few writes later.
    const object = flaps ? flapper : routine[(Math.floor(turn / 20) * 10 + (turn % 10)) % routine.length];
    if (!object || inFlight.has(object) || inFlight.size >= MOST_IN_FLIGHT) return;
    const next = altered.delete(object) ? object : (flaps ? failing : rerunning)(object, Date.now());
    if (next !== object) altered.add(object);
    const done = stand.api.writeStatus(next).then(
      () => written++,
      (error) => (failure = error),
    );
    inFlight.set(
      object,
      done.finally(() => inFlight.delete(object)),
    );
  }

  const timer = setInterval(() => {
    while (due < ((performance.now() - started) / 1000) * WRITES_A_SECOND) write(due++);
  }, 10);

  return async function stop() {
    clearInterval(timer);
    const rate = written / ((performance.now() - started) / 1000);
    await Promise.all(inFlight.values());
    for (const object of altered) await stand.api.writeStatus(object);
    if (failure) throw failure;
    return rate;
  };
}

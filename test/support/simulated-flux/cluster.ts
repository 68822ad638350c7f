import { idOfObject } from '@/lib/kube/ref';
import { trim } from '@/lib/flux/trim';
import { NOW } from '../objects';

/** A controller is a generator for one object. It yields the seconds until it goes on. */
export function simulatedCluster(controllers) {
  const objects = new Map();
  const published = new Map();
  const processes = new Map();
  let seconds = 0;

  const cluster = {
    now: () => NOW + seconds * 1000,
    time: () => new Date(cluster.now()).toISOString(),
    /** Called after each step of each controller. */
    onChange() {},
    get: (id) => objects.get(id),
    all: (kind) => [...objects.values()].filter((object) => object.kind === kind),
    /** As an input would hold them. */
    seen: () => [...published.values()],

    publish(object) {
      objects.set(idOfObject(object), object);
      published.set(idOfObject(object), trim(structuredClone(object)));
    },

    remove(id) {
      objects.delete(id);
      published.delete(id);
    },

    apply(manifest) {
      const id = idOfObject(manifest);
      const present = objects.get(id);
      const spec = { ...present?.spec, ...manifest.spec };
      if (present && JSON.stringify(present.spec) === JSON.stringify(spec)) return;
      if (present) {
        present.metadata.generation++;
        cluster.publish(Object.assign(present, { spec }));
        return cluster.wake(id);
      }
      const object = structuredClone(manifest);
      object.metadata.creationTimestamp = cluster.time();
      cluster.publish(object);
      const steps = controllers[object.kind]?.(cluster, object);
      if (steps) processes.set(id, { object, steps, due: seconds + 1 });
    },

    /** Ends its rest. One that is at work finishes first. */
    wake(id) {
      const process = processes.get(id);
      if (process?.resting) process.due = Math.min(process.due, seconds + 1);
      else if (process) process.woken = true;
    },

    *rest(object, duration) {
      const process = processes.get(idOfObject(object));
      process.resting = true;
      yield process.woken ? 1 : duration;
      process.resting = process.woken = false;
    },

    setCondition(object, type, status, reason, message) {
      const conditions = (object.status.conditions ??= []);
      const old = conditions.find((each) => each.type === type) ?? conditions[conditions.push({ type }) - 1];
      const isSame = old.status === status && old.reason === reason && old.message === message;
      const lastTransitionTime = isSame ? old.lastTransitionTime : cluster.time();
      Object.assign(old, {
        status,
        reason,
        message,
        lastTransitionTime,
        observedGeneration: object.metadata.generation,
      });
    },

    dropConditions(object, ...types) {
      object.status.conditions = object.status.conditions?.filter(({ type }) => !types.includes(type));
    },

    run(duration) {
      for (const end = seconds + duration; seconds < end; seconds++) {
        for (const process of processes.values()) {
          if (process.due > seconds) continue;
          const before = JSON.stringify(process.object);
          process.due = seconds + process.steps.next().value;
          if (JSON.stringify(process.object) === before) continue;
          cluster.publish(process.object);
          cluster.onChange();
        }
      }
    },
  };
  return cluster;
}

// What the scheduler says of a Pod that it cannot place.

export type SchedulingFault =
  | 'storage'
  | 'spread'
  | 'volume-limit'
  | 'resources'
  | 'ports'
  | 'selectors'
  | 'taints'
  | 'cordoned'
  | 'gated'
  | 'no-nodes';

/** The scheduler's filters, last first: the nodes that came furthest are those that the Pod was meant for. */
const FAULTS: readonly (readonly [SchedulingFault, RegExp])[] = [
  ['spread', /pod (anti-)?affinity|pods anti-affinity|topology spread/],
  ['storage', /persistent ?volume|volume node affinity|volume zone|free storage|no available disk|VolumeBinding/i],
  ['volume-limit', /max volume count/],
  ['resources', /Insufficient |Too many pods/],
  ['ports', /free ports/],
  ['selectors', /node affinity|node selector/],
  ['cordoned', /were unschedulable/],
  ['taints', /\btaint/],
  ['gated', /scheduling gates/],
  ['no-nodes', /no nodes available/],
];

const withoutPreemption = (message: string) => message.split(' preemption: ', 1)[0] ?? '';

export const schedulingFault = (message: string): SchedulingFault | undefined =>
  FAULTS.find(([, pattern]) => pattern.test(withoutPreemption(message)))?.[0];

export const saysClaimsUnbound = (message: string): boolean =>
  /unbound (immediate )?PersistentVolumeClaims/.test(message);

/** Of claims that are bound once their Pod is placed: no node has a volume, or room for one. */
export const saysNoVolumeFits = (message: string): boolean =>
  /available persistent volumes to bind|enough free storage/.test(message);

/** Of a claim that is bound. Where nodes are also full, the volume's own may be among them. */
export const saysVolumeOutOfReach = (message: string): boolean =>
  /volume node affinity conflict|PersistentVolume's node affinity|no available volume zone/.test(message) &&
  !/Insufficient |Too many pods/.test(withoutPreemption(message));

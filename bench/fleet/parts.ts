import { createHash } from 'node:crypto';
import type { Name } from './plan';

export const keyOf = ({ namespace, name }: Name) => `${namespace}/${name}`;
export const digestOf = (seed: string) => `sha256:${createHash('sha256').update(seed).digest('hex')}`;
export const revisionOf = (source: string) => `main@sha1:${digestOf(source).slice(7, 47)}`;
export const minutesBefore = (now: number, minutes: number) =>
  `${new Date(now - minutes * 60_000).toISOString().slice(0, 19)}Z`;

export const ownedBy = (controller: 'kustomize' | 'helm', { namespace, name }: Name) => ({
  [`${controller}.toolkit.fluxcd.io/name`]: name,
  [`${controller}.toolkit.fluxcd.io/namespace`]: namespace,
});

export const metadataOf = ({ namespace, name }: Name, labels: object, now: number) => ({
  name,
  namespace,
  generation: 1,
  creationTimestamp: minutesBefore(now, 30 * 24 * 60),
  labels,
});

export const fluxMetadataOf = (name: Name, labels: object, now: number) => ({
  ...metadataOf(name, labels, now),
  finalizers: ['finalizers.fluxcd.io'],
});

export const condition = (type: string, status: string, reason: string, message: string, at: string) => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: at,
  observedGeneration: 1,
});

export const entry = (namespace: string, name: string, group: string, kind: string, v = 'v1') => ({
  id: [namespace, name, group, kind].join('_'),
  v,
});

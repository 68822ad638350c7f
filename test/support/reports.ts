import { parseId } from '@/lib/flux/parse-id';

/** A node of a hand-made Report. A bare name stands for a Kustomization in `flux-system`. */
export function reportNode(name, more = {}) {
  const id = name.includes('/') ? name : `Kustomization/flux-system/${name}`;
  return { id, ...parseId(id), state: 'ready', message: '', blockedBy: [], rootCauses: [], ...more };
}

export const reportOf = (nodes, more = {}) => ({
  schemaVersion: 1,
  observedAt: '2026-03-01T12:00:00.000Z',
  nodes: nodes.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
  edges: [],
  causes: [],
  findings: [],
  blindSpots: [],
  ...more,
});

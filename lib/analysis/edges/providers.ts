import { at } from '../../kube/fields';
import { CRD } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import type { EdgeSpec } from '../graph/edge-facts';
import { definitionOf } from '../index/definitions';
import { footprintOf } from '../index/footprint';
import type { FluxEntry } from '../index/index-cluster';
import { descendsFrom } from '../index/ownership';
import type { EdgeContext } from './draw-edges';

const ALWAYS_THERE = new Set(['default', 'kube-system', 'kube-public', 'kube-node-lease', 'flux-system']);

/** Edges that no spec declares: to whoever provides the CRDs and namespaces that an applier uses. */
export function providerEdges({ cluster, read }: EdgeContext, user: FluxEntry): EdgeSpec[] {
  const { ownership } = cluster;
  const { customKinds, namespaces } = footprintOf(cluster, user);
  const edges: EdgeSpec[] = [];
  const add = (needed: NodeId, of: 'crd' | 'namespace', name: string) => {
    const provider = ownership.ownerOf(needed);
    // With several providers any one will do, so none is a prerequisite; and `appliedBy` already leads to an ancestor.
    if (provider && !ownership.isShared(needed) && !descendsFrom(cluster, user, provider))
      edges.push({ to: provider.target, type: 'needs', facts: { is: 'provider', of, name } });
  };

  if (customKinds.length) read({ ...CRD, namespace: '' });
  for (const sample of customKinds) add(definitionOf(cluster, sample).id, 'crd', sample.kind);
  if (at(user.flux.spec, 'install', 'createNamespace') !== true)
    for (const name of namespaces) if (!ALWAYS_THERE.has(name)) add(`Namespace/${name}`, 'namespace', name);
  return edges;
}

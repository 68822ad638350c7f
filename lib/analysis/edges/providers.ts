// Edges that no spec declares: who applied a node, and who provides the CRDs and namespaces that an applier uses.
import { at } from '../../kube/fields';
import { CRD, isCustomResource, isWorkload } from '../../flux/kinds';
import type { NodeId } from '../../kube/ref';
import { generationLag } from '../../kube/health/kstatus';
import { isServing } from '../../kube/health/workloads';
import { statusOf } from './health-targets';
import { definitionOf } from '../index/definitions';
import type { Draft } from '../tracers/graph-builder';
import { isDeclared } from './draw-edges';
import { footprintOf } from '../index/footprint';
import type { Claim, FluxVertex, Vertex } from '../graph/graph';

const ALWAYS_THERE = new Set(['default', 'kube-system', 'kube-public', 'kube-node-lease', 'flux-system']);

/** A workload that is unhealthy is a node even where its owner does not wait for it. */
export function addUnhealthyWorkloads(draft: Draft): void {
  for (const vertex of draft.fluxVertices) {
    if (!vertex.progress || vertex.known.flux.kubeConfig) continue;
    for (const target of draft.ownership.appliedBy(vertex)) {
      if (!isWorkload(target)) continue;
      draft.wants.kind(target, target.namespace);
      const known = draft.world.get(target.id);
      if (known && !isDeclared(draft, known.object) && statusOf(draft, known).status !== 'Current')
        draft.vertex(target);
    }
  }
}

export function linkAppliers(draft: Draft): void {
  for (const vertex of draft.vertices) {
    for (const owner of draft.ownership.ownersOf(vertex)) if (owner !== vertex) draft.link(vertex, owner, 'appliedBy');
  }
}

const DEEPEST_NESTING = 64;

/** Whether `ancestor` is the vertex itself, or applies it, directly or through others. */
export function descendsFrom(vertex: Vertex, ancestor: Vertex): boolean {
  let step: Vertex | undefined = vertex;
  for (let depth = 0; step && depth < DEEPEST_NESTING; depth++) {
    if (step === ancestor) return true;
    step = step.owner === step ? undefined : step.owner;
  }
  return false;
}

// With several providers any one will do, so none is a prerequisite; and `appliedBy` already leads to an ancestor.
function linkProvider(draft: Draft, vertex: FluxVertex, needed: NodeId, needs: Claim['needs']): void {
  const provider = draft.ownership.ownerOf(needed);
  if (provider && !draft.ownership.shared.has(needed) && !descendsFrom(vertex, provider))
    draft.link(vertex, provider, 'needs', { needs });
}

export function linkProviders(draft: Draft): void {
  for (const vertex of draft.fluxVertices) {
    const { customKinds, namespaces } = footprintOf(draft, vertex);
    for (const sample of customKinds) {
      draft.wants.kind(CRD, '');
      linkProvider(draft, vertex, definitionOf(draft, sample).id, { is: 'crd', name: sample.kind });
    }
    if (!namespaces.length || at(vertex.known.flux.spec, 'install', 'createNamespace') === true) continue;
    for (const name of namespaces) {
      if (!ALWAYS_THERE.has(name)) linkProvider(draft, vertex, `Namespace/${name}`, { is: 'namespace', name });
    }
  }
}

/** A custom resource leads to whatever installed its CRD; and one that nobody reconciles, to that operator if it is down. */
export function linkOperators(draft: Draft): void {
  for (const vertex of draft.vertices) {
    const object = vertex.known?.object;
    if (!object || vertex.known?.flux || !isCustomResource(vertex.target)) continue;
    const installer = draft.ownership.ownerOf(definitionOf(draft, vertex.target).id);
    if (!installer) continue;
    const needs = { is: 'operator', name: vertex.target.kind } as const;
    if (installer !== vertex.owner) draft.link(vertex, installer, 'needs', { needs });
    const neglected = object.status == null || generationLag(object) !== undefined;
    if (!neglected || installer.target.kind !== 'HelmRelease' || !vertex.incoming.some((link) => link.holds)) continue;
    for (const target of draft.ownership.appliedBy(installer)) {
      const workload = target.group === 'apps' ? draft.find(target.id) : undefined;
      if (!workload?.known || isServing(workload.known.object) || statusOf(draft, workload.known).status === 'Current')
        continue;
      draft.link(vertex, workload, 'needs', { holds: true, reason: 'it is part of the operator, and is down', needs });
    }
  }
}

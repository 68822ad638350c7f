import { say } from '../../base/sentence';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isCustomResource } from '../../kube/group-kind';
import { generationLag } from '../../kube/health/kstatus';
import { isServing } from '../../kube/health/workloads';
import { definitionOf } from '../index/definitions';
import { polledHealth } from '../index/indexed-object';
import type { Tracer } from './tracer';
import { isAwaited } from './workloads';

/** A custom resource that nobody reconciles leads to its operator, if that is down. */
export const operator: Tracer = {
  trace(node, graph) {
    const { indexed, flux, target } = node;
    if (!indexed || flux || !isCustomResource(target)) return undefined;
    const installer = graph.ownership.ownerOf(definitionOf(graph, target).id);
    if (!installer) return undefined;

    const isNeglected = indexed.object.status == null || generationLag(indexed.object) !== undefined;
    const parts =
      isNeglected && isAwaited(node) && isHelmRelease(installer.flux) ? graph.ownership.appliedBy(installer) : [];
    const down = parts
      .flatMap(({ id, group }) => (group === 'apps' && graph.find(id)?.indexed) || [])
      .filter((workload) => !isServing(workload.object) && polledHealth(workload, graph.now).status !== 'Current');
    const hold = { is: 'not-ready', reason: 'it is part of the operator, and is down' } as const;
    return down.length ? { behind: down.map(({ target: to }) => ({ to, name: target.kind, hold })) } : undefined;
  },
  role: (kind) => say`the operator for ${kind} resources`,
};

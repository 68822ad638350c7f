import { unknownKind } from '../../flux/messages/errors';
import { CRD, groupOf } from '../../kube/group-kind';
import { kindsIn } from '../graph/reads';
import { definitionOf, servedVersions } from '../index/definitions';
import { localError } from './run-tracers';
import type { Tracer } from './tracer';

/** An unknown kind is the applier's own failure, until its CRD has arrived. */
export const installedCrd: Tracer = {
  trace(node, graph) {
    const unknown = unknownKind(localError(node)?.message ?? '');
    if (!unknown) return undefined;
    const definition = graph.index.get(
      definitionOf(graph, { group: groupOf(unknown.apiVersion), kind: unknown.kind }).id,
    );
    return {
      reads: { kinds: kindsIn('', CRD) },
      recovered: !!definition && servedVersions(definition).includes(unknown.apiVersion.split('/').at(-1) ?? ''),
    };
  },
};

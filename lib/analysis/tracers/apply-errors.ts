import type { Failure } from '../../flux/failure';
import { core, CRD, groupOf } from '../../flux/kinds';
import { missingNamespace, unknownKind } from '../../flux/messages';
import { targetOf } from '../../kube/ref';
import { definitionOf, servedVersions } from '../index/definitions';
import type { Draft } from './graph-builder';
import type { FluxVertex } from '../graph/graph';
import { wasAppliedSince } from '../index/applied-since';
import type { Outcome } from '../edges/outcome';
import { linkDeadCluster } from './remote-cluster';
import { linkWebhook } from './webhook';

function linkNamespace(draft: Draft, vertex: FluxVertex, failure: Failure): Outcome {
  const terminating = /in namespace ([a-z\d-]+) because it is being terminated/.exec(failure.message)?.[1];
  const name = terminating ?? missingNamespace(failure.message);
  if (!name) return undefined;
  const namespace = targetOf(core('Namespace'), '', name);
  draft.wants.kind(namespace, '');
  const known = draft.world.get(namespace.id);
  if (known ? !known.object.metadata.deletionTimestamp : terminating && draft.world.sight(namespace) === 'absent')
    return 'recovered';
  if (!known && !terminating && wasAppliedSince(draft, namespace, failure)) return 'recovered';
  const reason = known || terminating ? 'it is being deleted' : 'it does not exist';
  draft.link(vertex, draft.vertex(namespace), 'needs', {
    holds: true,
    notFound: !terminating,
    reason,
    needs: { is: 'namespace', name },
  });
  return 'blocked';
}

/** An unknown kind is the applier's own failure, until its CRD has arrived. */
function checkUnknownKind(draft: Draft, failure: Failure): Outcome {
  const unknown = unknownKind(failure.message);
  if (!unknown) return undefined;
  draft.wants.kind(CRD, '');
  const definition = draft.world.get(
    definitionOf(draft, { group: groupOf(unknown.apiVersion), kind: unknown.kind }).id,
  );
  return definition && servedVersions(definition).includes(unknown.apiVersion.split('/').at(-1) ?? '')
    ? 'recovered'
    : undefined;
}

/** Finds what an error points to that no spec declares. Nothing of another cluster is looked up here. */
export function linkApplyError(draft: Draft, vertex: FluxVertex, failure: Failure): Outcome {
  if (vertex.known.flux.kubeConfig) return linkDeadCluster(draft, vertex, failure);
  return (
    linkWebhook(draft, vertex, failure) ?? linkNamespace(draft, vertex, failure) ?? checkUnknownKind(draft, failure)
  );
}

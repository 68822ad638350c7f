import { at, fields, list, text } from '../../kube/fields';
import type { FluxObject } from '../../flux/flux-object';
import { parseInventoryId } from '../../flux/inventory';
import { groupOf } from '../../flux/kinds';
import { memoised } from '../../base/memo';
import { unknownKind } from '../../flux/messages';
import type { Target } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex } from '../graph/graph';
import { run } from '../causes/explanation';
import { quote, say, type Sentence } from '../../report/sentence';
import { fullName } from '../../report/words';
import type { Fault, Rule } from './rule';

const FLUX_V1_GROUPS = new Set(['helm.fluxcd.io', 'flux.weave.works', 'helm.integrations.flux.weave.works']);

export const isRemovedApi = (apiVersion: string): boolean =>
  /^(kustomize|source|helm)\.toolkit\.fluxcd\.io\/v[12]beta[12]$/.test(apiVersion) ||
  FLUX_V1_GROUPS.has(groupOf(apiVersion));

function faultOf(parties: Fault['parties'], what: Sentence, apiVersion: string): Fault {
  const isFluxV1 = FLUX_V1_GROUPS.has(groupOf(apiVersion));
  const version = quote(parties[0]?.id ?? '', apiVersion);
  return {
    code: 'removed-api',
    severity: 'warning',
    parties,
    message: say`${what} ${version}, ${isFluxV1 ? 'which belongs to Flux v1 and means nothing to Flux 2' : 'which current Flux no longer serves'}.`,
    fix: [
      isFluxV1
        ? { text: say`Rewrite it as a HelmRelease of helm.toolkit.fluxcd.io/v2.` }
        : run(say`Move the manifests to the current versions, in the checkout:`, 'flux migrate -f .'),
    ],
  };
}

/** An inventory keeps the version that is written in Git. */
const oldEntriesOf = memoised(({ status }: FluxObject): { target: Target; apiVersion: string }[] =>
  list(at(status, 'inventory', 'entries')).flatMap((entry) => {
    const { id, v } = fields(entry);
    const target =
      v !== 'v2' && text(id).includes('flux') && /beta|_helm\.fluxcd\.io_/.test(text(v) + text(id))
        ? parseInventoryId(text(id))
        : undefined;
    const apiVersion = `${target?.group}/${text(v)}`;
    return target && isRemovedApi(apiVersion) ? [{ target, apiVersion }] : [];
  }),
);

function faultsOf(draft: Draft, vertex: FluxVertex): Fault[] {
  const { flux, object } = vertex.known;
  if (!vertex.progress) {
    const ofFluxV1 = draft.ownership.appliedBy(vertex).filter(({ group }) => FLUX_V1_GROUPS.has(group));
    return [
      ...(isRemovedApi(object.apiVersion)
        ? [faultOf([vertex], say`${fullName(vertex)} is written in`, object.apiVersion)]
        : []),
      ...ofFluxV1.map((target) =>
        faultOf([vertex], say`${fullName(vertex)} applies ${fullName({ target })} of`, `${target.group}/v1`),
      ),
    ];
  }
  const refused = vertex.progress.failure && unknownKind(vertex.progress.failure.message);
  if (refused && isRemovedApi(refused.apiVersion))
    return [
      faultOf([vertex], say`${fullName(vertex)} applies ${quote(vertex.id, refused.kind)} of`, refused.apiVersion),
    ];
  if (flux.kubeConfig) return [];
  // On a Flux that has nothing newer, there is nothing to do about it yet.
  const hasSuccessor = ({ id, group }: Target) =>
    FLUX_V1_GROUPS.has(group) || /\/v\d$/.test(draft.world.get(id)?.object.apiVersion ?? '');
  return oldEntriesOf(flux)
    .filter(({ target }) => hasSuccessor(target))
    .map(({ target, apiVersion }) =>
      faultOf(
        [vertex, ...(draft.find(target.id) ? [target] : [])],
        say`${fullName(vertex)} applies ${fullName({ target })} as`,
        apiVersion,
      ),
    );
}

export const removedApi: Rule = (draft) =>
  draft.fluxVertices
    .filter(({ progress, known }) => !progress || progress.failure || oldEntriesOf(known.flux).length)
    .flatMap((vertex) => faultsOf(draft, vertex));

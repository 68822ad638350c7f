import { memoised } from '../../base/memo';
import { quote, say, type Sentence } from '../../base/sentence';
import type { FluxObject } from '../../flux/flux-object';
import { parseInventoryId } from '../../flux/inventory';
import { unknownKind } from '../../flux/messages/errors';
import { at, type Fields, records, text } from '../../kube/fields';
import { groupOf } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import { fullName } from '../../report/words';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { run } from '../words/explanation';
import type { FindingFacts, FindingRule } from './rule';

const FLUX_V1_GROUPS = new Set(['helm.fluxcd.io', 'flux.weave.works', 'helm.integrations.flux.weave.works']);

export const isRemovedApi = (apiVersion: string): boolean =>
  /^(kustomize|source|helm)\.toolkit\.fluxcd\.io\/v[12]beta[12]$/.test(apiVersion) ||
  FLUX_V1_GROUPS.has(groupOf(apiVersion));

function faultOf(parties: FindingFacts['parties'], what: Sentence, apiVersion: string): FindingFacts {
  const isFluxV1 = FLUX_V1_GROUPS.has(groupOf(apiVersion));
  const version = quote(parties[0]?.id ?? '', apiVersion);
  return {
    code: 'removed-api',
    severity: 'warning',
    parties,
    message: say`${what} ${version}, ${isFluxV1 ? 'which belongs to Flux v1 and is ignored by Flux 2' : 'which current Flux no longer serves'}.`,
    fix: [
      isFluxV1
        ? { text: say`Rewrite it as a HelmRelease of helm.toolkit.fluxcd.io/v2.` }
        : run(say`Move the manifests to the current versions, in the checkout:`, 'flux migrate -f .'),
    ],
  };
}

const mayBeOld = ({ id, v }: Fields): boolean => text(v).includes('beta') || text(id).includes('_helm.fluxcd.io_');

/** An inventory keeps the version that is written in Git. */
const oldEntriesOf = memoised(({ status }: FluxObject): { target: Target; apiVersion: string }[] =>
  records(at(status, 'inventory', 'entries'))
    .filter(mayBeOld)
    .flatMap(({ id, v }) => {
      const target = parseInventoryId(text(id));
      const apiVersion = `${target?.group}/${text(v)}`;
      return target && isRemovedApi(apiVersion) ? [{ target, apiVersion }] : [];
    }),
);

function faultsOf(graph: ResolvedGraph, node: FluxNode): FindingFacts[] {
  const { flux } = node;
  const { object } = flux;
  if (!node.progress) {
    const ofFluxV1 = graph.ownership.appliedBy(node).filter(({ group }) => FLUX_V1_GROUPS.has(group));
    return [
      ...(isRemovedApi(object.apiVersion)
        ? [faultOf([node], say`${fullName(node)} is written in`, object.apiVersion)]
        : []),
      ...ofFluxV1.map((target) =>
        faultOf([node], say`${fullName(node)} applies ${fullName({ target })} of`, `${target.group}/v1`),
      ),
    ];
  }
  const refused = node.progress.failure && unknownKind(node.progress.failure.message);
  if (refused && isRemovedApi(refused.apiVersion))
    return [faultOf([node], say`${fullName(node)} applies ${quote(node.id, refused.kind)} of`, refused.apiVersion)];
  if (flux.kubeConfig) return [];
  // On a Flux that has nothing newer, there is nothing to do about it yet.
  const hasSuccessor = ({ id, group }: Target) =>
    FLUX_V1_GROUPS.has(group) || /\/v\d$/.test(graph.index.get(id)?.object.apiVersion ?? '');
  return oldEntriesOf(flux)
    .filter(({ target }) => hasSuccessor(target))
    .map(({ target, apiVersion }) =>
      faultOf(
        [node, ...(graph.find(target.id) ? [target] : [])],
        say`${fullName(node)} applies ${fullName({ target })} as`,
        apiVersion,
      ),
    );
}

export const removedApi: FindingRule = (graph) =>
  graph.activeFlux
    .filter(({ progress, flux }) => !progress || progress.failure || oldEntriesOf(flux).length)
    .flatMap((node) => faultsOf(graph, node));

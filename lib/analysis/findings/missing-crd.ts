import { quote, say } from '../../base/sentence';
import { isKustomization } from '../../flux/kinds/kustomization';
import { unknownKind } from '../../flux/messages/errors';
import { isOfStoredRelease } from '../../flux/messages/release-errors';
import { WAIT_YAML } from '../../flux/snippets';
import { type GroupKind, groupOf, isBuiltIn } from '../../kube/group-kind';
import { fullName } from '../../report/words';
import { neededCrd } from '../graph/edge-facts';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { definitionOf, servedVersions } from '../index/definitions';
import { footprintOf } from '../index/footprint';
import { descendsFrom } from '../index/ownership';
import { paste } from '../words/explanation';
import { beforeMovingFrom } from '../words/moving-objects';
import { howToWaitFor } from '../words/ordering-advice';
import { isRemovedApi } from './removed-api';
import type { FindingFacts, FindingRule } from './rule';

const splitAdvice = (node: FluxNode, kind: string) =>
  paste(
    say`Move the ${quote(node.id, kind)} objects to a second Kustomization that depends on the one with the operator's release, and make that one wait for the release:`,
    `# the Kustomization with the release\n${WAIT_YAML}\n---\n# the Kustomization with the custom resources\nspec:\n  dependsOn:\n    - name: THE-FIRST-ONE`,
    node,
  );

const INSTALL_FIRST = {
  text: say`Install the CRD, or its operator, from a Flux object that this one depends on.`,
};

/** Who would install a CRD, by a checkout that is read beside the cluster. */
function installerInRepository(graph: ResolvedGraph, kind: GroupKind): FluxNode | undefined {
  const { id } = definitionOf(graph, kind);
  return (
    graph.ownership.ownerOf(id) ?? graph.fluxNodes.find((node) => graph.repository?.applies[node.id]?.includes(id))
  );
}

/** The cluster has refused the kind. */
function refused(graph: ResolvedGraph, node: FluxNode): FindingFacts[] {
  const { why } = node.status;
  const unknown =
    why.is === 'failure' && !why.recovered && !isOfStoredRelease(why.failure.message)
      ? unknownKind(why.failure.message)
      : undefined;
  if (!unknown || isRemovedApi(unknown.apiVersion)) return [];
  const kind = { group: groupOf(unknown.apiVersion), kind: unknown.kind };
  const name = quote(node.id, `${unknown.kind || 'a kind'} (${unknown.apiVersion})`);
  const definition = node.flux.kubeConfig ? undefined : graph.index.get(definitionOf(graph, kind).id);
  const base = { code: 'missing-crd', severity: 'error', parties: [node] } as const;
  if (isBuiltIn(kind.group)) {
    const message = say`${fullName(node)} applies ${name}, which this version of Kubernetes does not serve.`;
    return [{ ...base, message, fix: [{ text: say`Move it to an apiVersion that is served.` }] }];
  }
  if (definition) {
    const served = quote(definition.target.id, servedVersions(definition).join(', '));
    return [
      {
        ...base,
        message: say`${fullName(node)} applies ${name}, but its CRD serves only ${served}.`,
        fix: [{ text: say`Change the apiVersion to one that is served, or upgrade the operator.` }],
      },
    ];
  }
  const installer = installerInRepository(graph, kind);
  const stopsAll = isKustomization(node.target)
    ? ' Flux dry-runs every object before it applies any, so a release in the same Kustomization that would install the CRD is never applied either.'
    : '';
  const ordering = installer && !descendsFrom(graph, installer, node) ? howToWaitFor(graph, node, installer) : [];
  return [
    {
      ...base,
      message: say`${fullName(node)} applies ${name}, whose CRD nothing has installed.${stopsAll}`,
      fix: ordering.length ? ordering : [stopsAll ? splitAdvice(node, unknown.kind || 'custom') : INSTALL_FIRST],
    },
  ];
}

/** The CRD comes from a release that this very applier brings. */
function appliedTogether(graph: ResolvedGraph, node: FluxNode): FindingFacts[] {
  return node.edges.flatMap((edge) => {
    const { to } = edge;
    const kind = neededCrd(edge);
    if (!kind || !descendsFrom(graph, to, node)) return [];
    const works = node.state !== 'declared';
    return {
      code: 'missing-crd',
      severity: works ? 'warning' : 'error',
      parties: [node, to],
      message: say`${fullName(node)} applies ${quote(node.id, kind)} together with ${fullName(to)}, which installs its CRD. ${works ? 'On a fresh cluster' : 'Flux dry-runs every object first, so'} the unknown kind stops both from being applied.`,
      fix: [splitAdvice(node, kind), ...beforeMovingFrom(node)],
    } as const;
  });
}

/** Only when all of a checkout could be read. Even then the CRD may be installed outside Flux. */
function nowhereDeclared(graph: ResolvedGraph, node: FluxNode): FindingFacts[] {
  return footprintOf(graph, node)
    .customKinds.filter((sample) => !graph.ownership.ownerOf(definitionOf(graph, sample).id))
    .map(({ kind, group }) => ({
      code: 'missing-crd',
      severity: 'warning',
      parties: [node],
      message: say`${fullName(node)} applies ${quote(node.id, `${kind} (${group})`)}, and nothing in the repository installs its CRD.`,
      fix: [
        {
          text: say`Install the CRD from a Kustomization that this one depends on. If it is installed outside Flux, accept this finding.`,
        },
      ],
    }));
}

export const missingCrd: FindingRule = (graph) => {
  const isWhole =
    graph.index.coverage.origin === 'repository' && !Object.keys(graph.repository?.unresolved ?? {}).length;
  return graph.activeFlux
    .filter((node) => node.progress?.failure || footprintOf(graph, node).customKinds.length)
    .flatMap((node) => [
      ...refused(graph, node),
      ...appliedTogether(graph, node),
      ...(isWhole ? nowhereDeclared(graph, node) : []),
    ]);
};

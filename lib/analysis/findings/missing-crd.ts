import { groupOf, isBuiltIn, type GroupKind } from '../../flux/kinds';
import { unknownKind } from '../../flux/messages';
import { WAIT_YAML } from '../../flux/snippets';
import { definitionOf, servedVersions } from '../index/definitions';
import type { Draft } from '../tracers/graph-builder';
import { footprintOf } from '../index/footprint';
import { descendsFrom } from '../edges/providers';
import type { FluxVertex } from '../graph/graph';
import { paste } from '../causes/explanation';
import { howToWaitFor } from '../causes/ordering-advice';
import { quote, say } from '../../report/sentence';
import { fullName } from '../../report/words';
import { isRemovedApi } from './removed-api';
import type { Fault, Rule } from './rule';

const splitAdvice = (vertex: FluxVertex, kind: string) =>
  paste(
    say`Move the ${quote(vertex.id, kind)} objects to a second Kustomization that depends on the one with the operator's release, and make that one wait for the release:`,
    `# the Kustomization with the release\n${WAIT_YAML}\n---\n# the Kustomization with the custom resources\nspec:\n  dependsOn:\n    - name: THE-FIRST-ONE`,
    vertex,
  );

const INSTALL_FIRST = {
  text: say`Install the CRD, or the operator that brings it, from something that this one depends on.`,
};

/** Who would install a CRD, by a checkout that is read beside the cluster. */
function installerInRepository(draft: Draft, kind: GroupKind): FluxVertex | undefined {
  const { id } = definitionOf(draft, kind);
  return (
    draft.ownership.ownerOf(id) ??
    draft.fluxVertices.find((vertex) => draft.repository?.applies[vertex.id]?.includes(id))
  );
}

/** The cluster has refused the kind. */
function refused(draft: Draft, vertex: FluxVertex): Fault[] {
  const { why } = vertex.verdict;
  const unknown = why.is === 'failure' && !why.recovered ? unknownKind(why.failure.message) : undefined;
  if (!unknown || isRemovedApi(unknown.apiVersion)) return [];
  const kind = { group: groupOf(unknown.apiVersion), kind: unknown.kind };
  const name = quote(vertex.id, `${unknown.kind || 'a kind'} (${unknown.apiVersion})`);
  const definition = vertex.known.flux.kubeConfig ? undefined : draft.world.get(definitionOf(draft, kind).id);
  const base = { code: 'missing-crd', severity: 'error', parties: [vertex] } as const;
  if (isBuiltIn(kind.group)) {
    const message = say`${fullName(vertex)} applies ${name}, which this version of Kubernetes does not serve.`;
    return [{ ...base, message, fix: [{ text: say`Move it to an apiVersion that is served.` }] }];
  }
  if (definition) {
    const served = quote(definition.target.id, servedVersions(definition).join(', '));
    return [
      {
        ...base,
        message: say`${fullName(vertex)} applies ${name}, but its CRD serves only ${served}.`,
        fix: [{ text: say`Change the apiVersion to one that is served, or upgrade the operator.` }],
      },
    ];
  }
  const installer = installerInRepository(draft, kind);
  const stopsAll =
    vertex.target.kind === 'Kustomization'
      ? ' Flux checks every object before it applies any, so a release in the same Kustomization that would install the CRD is never applied either.'
      : '';
  const ordering = installer && !descendsFrom(installer, vertex) ? howToWaitFor(vertex, installer) : [];
  return [
    {
      ...base,
      message: say`${fullName(vertex)} applies ${name}, whose CRD nothing has installed.${stopsAll}`,
      fix: ordering.length ? ordering : [stopsAll ? splitAdvice(vertex, unknown.kind || 'custom') : INSTALL_FIRST],
    },
  ];
}

/** The CRD comes from a release that this very applier brings. */
function appliedTogether(vertex: FluxVertex): Fault[] {
  return vertex.links.flatMap(({ needs, to }) => {
    if (needs?.is !== 'crd' || !descendsFrom(to, vertex)) return [];
    const works = vertex.state !== 'declared';
    return {
      code: 'missing-crd',
      severity: works ? 'warning' : 'error',
      parties: [vertex, to],
      message: say`${fullName(vertex)} applies ${quote(vertex.id, needs.name)} together with ${fullName(to)}, which installs its CRD. ${works ? 'On a fresh cluster' : 'Flux checks every object first, so'} the unknown kind stops both.`,
      fix: [splitAdvice(vertex, needs.name)],
    } as const;
  });
}

/** Only when all of a checkout could be read. Even then the CRD may be installed outside Flux. */
function nowhereDeclared(draft: Draft, vertex: FluxVertex): Fault[] {
  return footprintOf(draft, vertex)
    .customKinds.filter((sample) => !draft.ownership.ownerOf(definitionOf(draft, sample).id))
    .map(({ kind, group }) => ({
      code: 'missing-crd',
      severity: 'warning',
      parties: [vertex],
      message: say`${fullName(vertex)} applies ${quote(vertex.id, `${kind} (${group})`)}, and nothing in the repository installs its CRD.`,
      fix: [
        {
          text: say`Install the CRD from a Kustomization that this one depends on. If it is installed outside Flux, accept this finding.`,
        },
      ],
    }));
}

export const missingCrd: Rule = (draft) => {
  const isWhole =
    draft.world.coverage.origin === 'repository' && !Object.keys(draft.repository?.unresolved ?? {}).length;
  return draft.fluxVertices
    .filter((vertex) => vertex.progress?.failure || footprintOf(draft, vertex).customKinds.length)
    .flatMap((vertex) => [
      ...refused(draft, vertex),
      ...appliedTogether(vertex),
      ...(isWhole ? nowhereDeclared(draft, vertex) : []),
    ]);
};

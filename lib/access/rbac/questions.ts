import { perObject } from '../../base/collections';
import { parseId } from '../../flux/parse-id';
import { kindKey } from '../../kube/group-kind';
import { isImageRegistry } from '../../kube/images';
import type { NodeId, Ref } from '../../kube/ref';
import { suffixOfId } from '../../kube/spoke-id';
import type { NodeDetail } from '../../report/node-detail';
import type { Report } from '../../report/report';
import { mentionedIn, namedInSteps } from '../../report/scope/mentions';
import { namespacesAppliedInto, TEAM_KINDS } from '../../report/scope/rights';

/** What must be asked of RBAC before a Report can be scoped: for each `kindKey`, the namespaces in which it matters. */
export interface Questions {
  readonly kinds: ReadonlyMap<
    string,
    { readonly group: string; readonly kind: string; readonly namespaces: Set<string> }
  >;
  /** Equal for equal questions. */
  readonly key: string;
  readonly count: number;
}

/** Texts also name objects that are no nodes: Pods, near misses, an object with two owners. */
const idsInTexts = ({ causes, findings }: Report): NodeId[] => [
  ...causes.flatMap(({ parts }) => [
    ...mentionedIn(parts.summary),
    ...parts.evidence.flatMap(({ about, text }) => [about, ...mentionedIn(text)]),
    ...namedInSteps(parts.fix),
  ]),
  ...findings.flatMap(({ nodes, parts }) => [...nodes, ...mentionedIn(parts.message), ...namedInSteps(parts.fix)]),
];

function gather(report: Report, further: readonly NodeId[], suffix: string): Questions {
  const isThere = (id: NodeId) => suffixOfId(id) === suffix;
  const kinds = new Map<string, { group: string; kind: string; namespaces: Set<string> }>();
  const teams = new Set(report.blindSpots.map((spot) => spot.namespace));
  const ask = ({ group, kind, namespace }: Omit<Ref, 'name'>) => {
    const key = kindKey({ group, kind });
    if (key === 'Secret') return void teams.add(namespace);
    // RBAC has no such kind. The right to list Pods stands for it, and is always asked.
    if (isImageRegistry({ group, kind })) return;
    const entry = kinds.get(key) ?? { group, kind, namespaces: new Set() };
    if (namespace) entry.namespaces.add(namespace);
    kinds.set(key, entry);
  };

  for (const node of report.nodes.filter(({ id }) => isThere(id))) {
    ask(node);
    for (const namespace of namespacesAppliedInto(node)) teams.add(namespace);
  }
  for (const id of new Set([...idsInTexts(report), ...further])) if (isThere(id)) ask(parseId(id));
  for (const namespace of teams.add('')) for (const kind of TEAM_KINDS) ask({ ...parseId(kind), namespace });

  const listed = [...kinds].map(([key, { namespaces }]) => [key, ...namespaces]);
  return { kinds, key: listed.join(' '), count: listed.flat().length };
}

const ofReport = perObject((report: Report) => gather(report, [], ''));

/** The questions for each spoke that a Report tells of, by the suffix of its ids. */
export const spokeQuestionsOf = perObject((report: Report): ReadonlyMap<string, Questions> => {
  const suffixes = new Set(
    [...report.nodes.map(({ id }) => id), ...idsInTexts(report)].map(suffixOfId).filter(Boolean),
  );
  return new Map([...suffixes].map((suffix) => [suffix, gather(report, [], suffix)]));
});

export function questionsOf(report: Report, detail?: NodeDetail): Questions {
  if (!detail) return ofReport(report);
  const judged = detail.expressions.flatMap(({ owner, target }) => [owner, target]);
  return gather(report, [...detail.inventory.map((item) => item.id), ...judged], '');
}

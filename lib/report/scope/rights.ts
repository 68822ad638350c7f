import { groupBy, perObject } from '../../base/collections';
import { isFluxKind } from '../../flux/kinds';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isKustomization } from '../../flux/kinds/kustomization';
import { parseId } from '../../flux/parse-id';
import { kindKey } from '../../kube/group-kind';
import { IMAGE_REGISTRY } from '../../kube/images';
import type { NodeId } from '../../kube/ref';
import { idWithinSpoke, suffixOfId } from '../../kube/spoke-id';
import type { Report, ReportNode } from '../report';
import { indexOf } from './report-index';
import { isDeclared, isPlaceholder, type Level, type Visibility } from './visibility';

/**
 * Where a viewer may list each kind, by `kindKey`, with the suffix of a spoke for a kind there. `*` is every kind, and
 * one that is not named is forbidden.
 */
export type Rights = Readonly<Record<string, 'everywhere' | readonly string[]>>;

/** Whoever may list one of these in a namespace belongs to its team. */
export const TEAM_KINDS = ['Kustomization', 'HelmRelease', 'Deployment.apps'] as const;

const kindOfId = (id: NodeId): string => id.slice(0, id.indexOf('/')) + suffixOfId(id);
const nodesByKind = perObject((nodes: Report['nodes']) =>
  groupBy(nodes, (node) => kindKey(node) + suffixOfId(node.id)),
);
const everywhere = () => true;
const nowhere = () => false;

type NamespaceTest = (namespace: string) => boolean;

/** For each kind, a test of namespaces. */
const testsOf = perObject((rights: Rights) => {
  const testFor = (kinds: readonly string[], suffix: string): NamespaceTest => {
    const grants = ['*', ...kinds].map((kind) => rights[kind + suffix] ?? []);
    if (grants.includes('everywhere')) return everywhere;
    const namespaces = new Set(grants.flat());
    return (namespace) => namespaces.has(namespace);
  };
  function newTest(key: string): NamespaceTest {
    const [kind, suffix] = [idWithinSpoke(key), suffixOfId(key)];
    // Holdup never reads a Secret: all that it knows of one comes from the objects that name it.
    if (kind === 'Secret') return testFor(TEAM_KINDS, suffix);
    // All that it knows of a registry comes from Pods, which may be in any namespace.
    if (kind === kindKey(IMAGE_REGISTRY)) return testFor(['Pod'], suffix) === everywhere ? everywhere : nowhere;
    return testFor([kind], suffix);
  }
  const tests = new Map<string, NamespaceTest>();
  function testOf(key: string): NamespaceTest {
    const test = tests.get(key) ?? newTest(key);
    tests.set(key, test);
    return test;
  }
  return { isTeam: testFor(TEAM_KINDS, ''), testOf };
});

/** `appliesTo` names other namespaces only, so a Kustomization or release without any applies into its own. */
export function namespacesAppliedInto(node: ReportNode): readonly string[] {
  if (!isFluxKind(node) || suffixOfId(node.id)) return [];
  return node.appliesTo ?? (isKustomization(node) || isHelmRelease(node) ? [node.namespace] : []);
}

/** What RBAC lets a viewer see: what they may list, what applies into their namespaces, and what their own specs name. */
export function rightsVisibility(report: Report, rights: Rights): Visibility {
  const { isTeam, testOf } = testsOf(rights);
  const mayList = (kind: string, namespace: string) => testOf(kind)(namespace);
  const mayListId = (id: NodeId) => mayList(kindOfId(id), parseId(id).namespace);
  const index = indexOf(report);
  const kinds = nodesByKind(report.nodes);
  const rules = { mayList, knowsNamespace: isTeam };

  // Most operators: they hold no wildcard, but a cluster-wide right to every kind that matters.
  if (isTeam === everywhere && [...kinds.keys()].every((kind) => testOf(kind) === everywhere))
    return { ...rules, whole: true, levelOf: (id) => index.node(id) && 'full', mayRead: mayListId, mayName: mayListId };

  const shown = new Map<NodeId, Level>();
  for (const [kind, nodes] of kinds) {
    const mayListIn = testOf(kind);
    for (const node of nodes) {
      // The name of a placeholder comes from somebody's spec, so it shows only beside a node that names it.
      if (isPlaceholder(node)) continue;
      if (mayListIn(node.namespace)) shown.set(node.id, 'full');
      else if (namespacesAppliedInto(node).some(isTeam)) shown.set(node.id, 'name');
    }
  }
  for (const [id, level] of [...shown]) {
    for (const edge of index.edgesFrom(id)) {
      const target = index.node(edge.to);
      if (!target) continue;
      if (isPlaceholder(target) && mayListId(target.id)) shown.set(target.id, 'full');
      else if (level === 'full' && isDeclared(edge) && !shown.has(target.id)) shown.set(target.id, 'name');
    }
  }

  const mayRead = (id: NodeId) => (index.node(id) ? shown.get(id) === 'full' : mayListId(id));
  return { ...rules, levelOf: (id) => shown.get(id), mayRead, mayName: (id) => shown.has(id) || mayRead(id) };
}

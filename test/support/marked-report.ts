import fc from 'fast-check';
import { plain, quote, say } from '@/lib/base/sentence';
import { reachable, stronglyConnected } from '@/lib/base/traverse';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import type { NodeDetail } from '@/lib/report/node-detail';
import {
  type Cause,
  causeText,
  type Edge,
  EDGE_TYPES,
  edgeKey,
  findingText,
  type Outlook,
  type Report,
  type ReportNode,
} from '@/lib/report/report';

/** Stands for all that an object holds. Every text of a marked Report has that of the object which it tells of. */
export const held = (id: NodeId, what = 'held') => `${what}<${parseId(id).name}>`;

export type NodeSpec = Partial<ReportNode> & { id: NodeId; outlook?: Outlook };
export type EdgeSpec = [from: NodeId, to: NodeId, type?: Edge['type'], blocking?: boolean];

const name = (id: NodeId) => ({ id, text: parseId(id).name });
const tellOf = (ids: readonly NodeId[]) => ids.flatMap((id) => say` ${name(id)}: ${quote(id, held(id))}`);
const stepsOn = (own: NodeId, others: readonly NodeId[]) => [
  { text: [`Mend ${held(own)}:`], yaml: held(own, 'yaml'), names: [own] },
  ...others.flatMap((id) => [{ text: tellOf([id]) }, { text: ['Run:'], command: held(id), names: [id] }]),
];

/** A well-formed Report on the given graph, in which every field that could leak holds a marker. */
export function markedReport(specs: readonly NodeSpec[], wiring: readonly EdgeSpec[]): Report {
  const byKey = new Map<string, Edge>();
  for (const [from, to, type = 'dependsOn', blocking = true] of wiring) {
    const edge = { from, to, type, blocking, reason: blocking ? held(from) + held(to) : undefined };
    byKey.set(edgeKey(edge), edge);
  }
  const edges = [...byKey.keys()].sort().map((key) => byKey.get(key) as Edge);
  const ends = (near: 'from' | 'to', far: 'from' | 'to', all?: true) => (id: NodeId) =>
    [...new Set(edges.filter((edge) => edge[near] === id && (all || edge.blocking)).map((edge) => edge[far]))].sort();
  const [blockers, waiters, needs, neededBy] = [
    ends('from', 'to'),
    ends('to', 'from'),
    ends('from', 'to', true),
    ends('to', 'from', true),
  ];
  const byId = new Map(specs.map((spec) => [spec.id, spec]));
  const ids = [...byId.keys()].sort();
  const stateOf = (id: NodeId) =>
    blockers(id).length ? 'blocked' : (byId.get(id)?.state ?? (waiters(id).length ? 'failed' : 'ready'));

  const causes = stronglyConnected(ids, blockers)
    .filter((members) => members.every((id) => blockers(id).every((blocker) => members.includes(blocker))))
    .filter(([id]) => waiters(id).length || stateOf(id) === 'failed')
    .map((members): Cause => {
      const [first] = members.sort();
      const others = ids.slice(0, 8);
      const evidence = (['status', 'pod', 'event', 'expression'] as const).map((source) => ({
        source,
        about: first,
        text: [held(first, source)],
      }));
      return {
        nodes: members,
        outlook: stateOf(first) === 'blocked' ? 'deadlock' : (byId.get(first)?.outlook ?? 'needs-action'),
        blocks: [...reachable(members, waiters)].filter((id) => !members.includes(id)).sort(),
        atRisk: [...reachable(members, neededBy)]
          .filter((id) => stateOf(id) === 'ready' && !members.includes(id))
          .sort(),
        ...causeText({
          summary: say`${members.map((id) => held(id)).join()}${tellOf(waiters(first))}`,
          evidence: [
            ...evidence,
            ...others.map((id) => ({ source: 'analysis' as const, about: id, text: [held(id)] })),
          ],
          fix: stepsOn(first, others),
        }),
      };
    });
  const causesOver = (id: NodeId, test: (cause: Cause) => readonly NodeId[]) =>
    causes.flatMap((cause) => (test(cause).includes(id) ? cause.nodes : [])).sort();

  const nodes = ids.map((id): ReportNode => {
    const { outlook: _outlook, ...spec } = byId.get(id) as NodeSpec;
    const rootCauses = stateOf(id) === 'blocked' ? causesOver(id, (cause) => [...cause.nodes, ...cause.blocks]) : [];
    const atRisk = causesOver(id, (cause) => cause.atRisk);
    const messageParts = say`${held(id)}${tellOf([...needs(id), ...rootCauses])}`;
    const [source] = edges.filter((edge) => edge.from === id && edge.type === 'source');
    return {
      ...parseId(id),
      ...spec,
      state: stateOf(id),
      message: plain(messageParts),
      messageParts,
      blockedBy: blockers(id),
      rootCauses,
      atRisk: atRisk.length ? atRisk : undefined,
      revision: held(id),
      availableRevision: source && held(source.to),
      labels: { ...spec.labels, note: held(id, 'label') },
      rbacRule: held(id, 'yaml'),
      location: { file: held(id), line: 1 },
    };
  });

  // A missing object holds nothing, so a finding has nothing to say of it but its name.
  const findings = edges.slice(0, 12).map(({ from, to }) => ({
    code: 'ungated-dependency' as const,
    severity: 'info' as const,
    nodes: [from, to],
    location: { file: held(from), line: 1 },
    ...findingText({
      message: say`${held(from)} ${name(to)} ${stateOf(to) === 'missing' ? '' : held(to)}`,
      fix: stepsOn(from, [to]),
    }),
  }));
  const blindSpots = ['', ...NAMESPACES].map((namespace) => ({ kind: 'Bucket', namespace, rbacRule: 'yaml<rule>' }));
  return { schemaVersion: 1, observedAt: '2026-01-01T00:00:00Z', nodes, edges, causes, findings, blindSpots };
}

export function markedDetail(report: Report, id: NodeId): NodeDetail {
  const others = report.nodes.map((node) => node.id);
  const source = report.edges.find((edge) => edge.from === id && edge.type === 'source')?.to;
  const expression = (owner: NodeId, target: NodeId) => ({
    field: 'current',
    owner,
    target,
    expression: held(owner),
    values: [{ path: 'x', value: held(target) }],
  });
  return {
    id,
    conditions: [{ type: 'Ready', status: 'False', reason: 'Failed', message: held(id) }],
    events: [{ type: 'Warning', reason: 'Failed', message: held(id, 'event'), count: 1, object: id }],
    revision: {
      applied: held(id),
      ...(source && { source, available: held(source), appliedUrl: held(source), availableUrl: held(source) }),
    },
    inventory: NAMESPACES.map((namespace) => ({ id: `Service/${namespace}/in-${namespace}`, state: 'ready' })),
    expressions: others.flatMap((other) => [expression(id, other), expression(other, id)]),
    manifest: held(id, 'yaml'),
  };
}

export const NAMESPACES = ['shop', 'data', 'platform', 'flux-system'];
export const KINDS = ['Kustomization', 'HelmRelease', 'GitRepository', 'Deployment.apps'];

const nodeSpec = fc.record({
  kind: fc.constantFrom(...KINDS),
  namespace: fc.constantFrom(...NAMESPACES),
  state: fc.constantFrom('ready', 'ready', 'failed', 'progressing', 'suspended', 'missing'),
  outlook: fc.constantFrom('needs-action', 'self-heals'),
  appliesTo: fc.option(fc.subarray(NAMESPACES, { minLength: 1 }), { nil: undefined, freq: 2 }),
  labels: fc.record({ app: fc.constantFrom('a', 'b') }),
});

/** Names run `n0x`, `n1x` and so on, so that none is part of another. */
export const anyMarkedReport: fc.Arbitrary<Report> = fc
  .tuple(
    fc.array(nodeSpec, { minLength: 2, maxLength: 14, size: 'max' }),
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...EDGE_TYPES), fc.boolean()), {
      maxLength: 24,
      size: 'max',
    }),
  )
  .map(([drawn, links]) => {
    const specs = drawn.map(({ kind, namespace, ...rest }, index) => ({
      id: `${kind}/${namespace}/n${index}x`,
      ...rest,
    }));
    const pick = (index: number) => specs[index % specs.length];
    const wiring = links
      .filter(([from]) => pick(from).state !== 'missing')
      .map(([from, to, type, blocking]): EdgeSpec => [pick(from).id, pick(to).id, type, blocking]);
    return markedReport(specs, wiring);
  });

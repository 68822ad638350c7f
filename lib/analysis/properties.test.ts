import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { trim } from '@/lib/flux/trim';
import { idOfObject } from '@/lib/kube/ref';
import { analyseTrimmed, caseNames, caseObjects } from '@/test/support/cases';
import {
  applied,
  BROKEN,
  deployment,
  git,
  hr,
  inventory,
  ks,
  KS,
  live,
  notReady,
  on,
  running,
  unhealthy,
  UNTOUCHED,
  waitingFor,
} from '@/test/support/objects';
import { edgeKey } from '../report/report';

const SIZE = 12;
const index = fc.nat(SIZE);
const STATUSES = [
  applied(),
  applied(),
  BROKEN,
  UNTOUCHED,
  running(),
  running('Building manifests'),
  waitingFor('ns/k0'),
  waitingFor('ns/k1'),
  unhealthy("Deployment/ns/d0 status: 'InProgress'"),
  notReady('ArtifactFailed', 'Source artifact not found'),
];

const TRAITS = {
  isRelease: fc.boolean(),
  dependsOn: fc.array(index, { maxLength: 3 }),
  // An inventory may be empty, or absent.
  applies: fc.option(fc.array(index, { maxLength: 3 }), { nil: undefined }),
  status: fc.constantFrom(...STATUSES),
  wait: fc.boolean(),
  suspend: fc.nat(7).map((n) => n === 0),
  remote: fc.nat(7).map((n) => n === 0),
  healthy: fc.boolean(),
  label: index,
};
const member = fc.record(TRAITS);

const ownedBy = (n) => ({
  labels: { 'helm.toolkit.fluxcd.io/name': `k${n}`, 'helm.toolkit.fluxcd.io/namespace': 'ns' },
});

const objectsOf = (members) => [
  git(),
  ...members.flatMap(({ isRelease, dependsOn, applies, status, wait, suspend, remote, healthy, label }, n) => {
    const entries = applies?.flatMap((other) => [
      `ns_k${other}_kustomize.toolkit.fluxcd.io_Kustomization`,
      `ns_d${other}_apps_Deployment`,
    ]);
    const spec = {
      ...on(...dependsOn.map((other) => `k${other}`)),
      wait,
      suspend,
      ...(remote && { kubeConfig: { secretRef: { name: `edge${n % 2}` } } }),
    };
    return [
      (isRelease ? hr : ks)(`k${n}`, spec, { ...status, ...(entries && inventory(...entries)) }),
      deployment(`d${n}`, healthy, ownedBy(label)),
    ];
  }),
];

const cluster = fc.array(member, { minLength: 1, maxLength: SIZE }).map(objectsOf);

const shuffled = cluster.chain((objects) =>
  fc.tuple(fc.constant(objects), fc.shuffledSubarray(objects, { minLength: objects.length })),
);

function reached(report, start) {
  const seen = new Set([start]);
  for (const id of seen) for (const edge of report.edges) if (edge.blocking && edge.from === id) seen.add(edge.to);
  return seen;
}

describe('on random graphs', () => {
  it('the order of the input changes nothing', () => {
    fc.assert(
      fc.property(shuffled, ([objects, others]) => {
        const [one, other] = [live(objects), live(others)];
        expect(other.report).toEqual(one.report);
        expect(other.wants).toEqual(one.wants);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('every blocked node reaches a cause, and its root causes are just those that it reaches', () => {
    let blocked = 0;
    fc.assert(
      fc.property(cluster, (objects) => {
        const { report } = live(objects);
        for (const node of report.nodes) {
          const causes = report.causes.filter((cause) => reached(report, node.id).has(cause.nodes[0]));
          expect(node.state === 'blocked').toBe(report.edges.some((edge) => edge.blocking && edge.from === node.id));
          expect(node.rootCauses).toEqual(
            node.state === 'blocked' ? causes.flatMap((cause) => cause.nodes).sort() : [],
          );
          if (node.state !== 'blocked') continue;
          blocked++;
          expect(causes).not.toEqual([]);
          for (const cause of causes) expect(cause.blocks.includes(node.id)).toBe(!cause.nodes.includes(node.id));
        }
      }),
      { seed: 2, numRuns: 300 },
    );
    expect(blocked).toBeGreaterThan(300);
  });

  it('nodes and edges are sorted and unique, and every edge has both ends', () => {
    fc.assert(
      fc.property(cluster, (objects) => {
        const { nodes, edges } = live(objects).report;
        const ids = nodes.map(({ id }) => id);
        expect(ids).toEqual([...new Set(ids)].sort());
        expect(edges.map(edgeKey)).toEqual([...new Set(edges.map(edgeKey))].sort());
        expect(edges.filter(({ from, to }) => !ids.includes(from) || !ids.includes(to))).toEqual([]);
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

describe('at the extremes', () => {
  it('a chain 10,000 deep has one cause', () => {
    const chain = Array.from({ length: 10_000 }, (_, n) => ks(`k${n + 1}`, on(`k${n}`), waitingFor(`ns/k${n}`)));
    const { cause, node } = live([ks('k0', {}, BROKEN), ...chain]);
    expect(cause.blocks).toHaveLength(10_000);
    expect(node(KS('k10000')).rootCauses).toEqual([KS('k0')]);
  });

  it('a cycle of 1,000 is one cause with a short summary', () => {
    const { report, cause, findings } = live(
      Array.from({ length: 1000 }, (_, n) =>
        ks(`k${n}`, on(`k${(n + 1) % 1000}`), waitingFor(`ns/k${(n + 1) % 1000}`)),
      ),
    );
    expect(report.causes).toHaveLength(1);
    expect(cause.nodes).toHaveLength(1000);
    expect(cause.summary.length).toBeLessThan(300);
    expect(findings).toHaveLength(1);
  });
});

function* pathsIn(value, path = []) {
  if (path.length) yield path;
  if (value && typeof value === 'object')
    for (const [key, item] of Object.entries(value)) yield* pathsIn(item, [...path, key]);
}

function withField(object, path, value) {
  const copy = structuredClone(object);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
  return copy;
}

const WRONG = [
  undefined,
  null,
  7,
  -1.5,
  1e300,
  '',
  'constructor',
  '__proto__',
  true,
  [],
  [null],
  [[]],
  {},
  { name: {} },
];

describe('an object with a field absent or of the wrong type', () => {
  const bystanders = [
    git('far/repo'),
    ks('far/broken', { sourceRef: { kind: 'GitRepository', name: 'repo' } }, BROKEN),
    ks('far/app', { ...on('broken'), sourceRef: { kind: 'GitRepository', name: 'repo' } }, waitingFor('far/broken')),
  ];

  it.each(caseNames)('leaves the others alone in %s', (name) => {
    const objects = caseObjects(name);
    const trimmed = [...objects, ...bystanders].map(trim);
    const spots = objects.flatMap((object, at) =>
      [...pathsIn(object)]
        .filter((path) => path.length > 1 || !['apiVersion', 'kind', 'metadata'].includes(path[0]))
        .map((path) => ({ at, path })),
    );
    const weighted = fc.oneof(
      { arbitrary: fc.constantFrom(...spots.filter(({ at }) => objects[at].kind !== 'Event')), weight: 8 },
      { arbitrary: fc.constantFrom(...spots), weight: 1 },
    );
    fc.assert(
      fc.property(weighted, fc.constantFrom(...WRONG), ({ at, path }, value) => {
        const analysis = analyseTrimmed(trimmed.with(at, trim(withField(objects[at], path, value))).filter(Boolean));
        expect(analysis.report.nodes.find(({ id }) => id === 'Kustomization/far/app').rootCauses).toEqual([
          'Kustomization/far/broken',
        ]);
        for (const { id } of analysis.report.nodes) expect(analysis.detail(id).id).toBe(id);
      }),
      { seed: 4, numRuns: 120 },
    );
  });
});

it('what is carried over from the last analysis is what a fresh one would say', () => {
  const withoutTimes = ({ nodes, edges }) => ({
    nodes: nodes.map((node) => ({ ...node, since: undefined, notReadySince: undefined })),
    edges,
  });
  const atRest = (objects) =>
    objects.filter(({ status }) => !status.conditions?.some((each) => each.status === 'Unknown')).map(trim);
  fc.assert(
    fc.property(cluster, cluster, fc.nat(2 * SIZE), (first, second, kept) => {
      const before = atRest(first);
      const changed = new Map([...atRest(second), ...before.slice(0, kept)].map((each) => [idOfObject(each), each]));
      const after = { objects: [...changed.values()] };
      const previous = live([], { objects: before });
      expect(withoutTimes(live([], { ...after, previous }).report)).toEqual(withoutTimes(live([], after).report));
    }),
    { seed: 5, numRuns: 300 },
  );
});

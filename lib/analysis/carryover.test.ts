import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { failing, generateFleet } from '@/bench/fleet';
import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { trim } from '@/lib/flux/trim';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { idOfObject } from '@/lib/kube/ref';
import { sameJson } from '@/lib/report/same-json';
import { STORIES } from '@/test/live/all-stories';
import { readStoryRecording } from '@/test/live/recording';
import { controller } from '@/test/support/controllers';
import {
  applied,
  BROKEN,
  checks,
  deployment,
  git,
  hr,
  inventory,
  ks,
  NEXT_REVISION,
  notReady,
  NOW,
  object,
  on,
  pod,
  READY,
  running,
  source,
  unhealthy,
  UNTOUCHED,
  waitingFor,
  waitingIn,
  withArtifact,
} from '@/test/support/objects';
import { clusterStore, externalSecret, fails, IS_READY } from '@/test/support/third-party';
import { event } from '@/test/support/workloads';
import { analyse } from './analyse';

const asCluster = (objects) => ({ ...coverageOfDump(objects), origin: 'cluster' });
const answerOf = ({ report, wants, recheckAt }) => ({ report, wants, recheckAt });

/** Analyses each moment twice with the same memory, with the carryover and without, and counts the nodes that it saved. */
function follower(tally) {
  let previous;
  return (objects, coverage, now) => {
    const input = { objects, coverage, now, evaluator: celEvaluator };
    const fresh = answerOf(analyse({ ...input, previous: previous && { ...previous, carryover: undefined } }));
    previous = analyse({ ...input, previous });
    // The matcher is slow, so it is asked only to show a difference.
    if (!sameJson(answerOf(previous), fresh)) expect(answerOf(previous)).toEqual(fresh);
    tally.nodes += previous.report.nodes.length;
    tally.saved += previous.report.nodes.length - previous.graph.active.length;
  };
}

const SIZE = 6;
const other = fc.nat(SIZE);
const often = (usual, ...rare) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 2 }, { arbitrary: fc.constantFrom(...rare), weight: 1 });

const STATUS = {
  status: often(
    applied(),
    applied({ lastAppliedRevision: NEXT_REVISION, lastAttemptedRevision: NEXT_REVISION }),
    applied({ conditions: running('Detecting drift').conditions }),
    BROKEN,
    UNTOUCHED,
    running(),
    ...[0, 1, 2].map((n) => waitingFor(`ns/k${n}`)),
    unhealthy("Deployment/ns/d0 status: 'InProgress'"),
    notReady('ArtifactFailed', 'Source artifact not found'),
    notReady('BuildFailed', `substitute from 'Secret/s0' error: secrets "s0" not found`),
  ),
  suspend: often(false, false, true),
  healthy: often(true, false, undefined),
  label: fc.option(other, { nil: undefined }),
  lists: fc.subarray(['workload', 'secret', 'settings']),
  hasSecret: often(true, false),
  pod: fc.constantFrom(undefined, 'ImagePullBackOff', 'ContainerCreating'),
  hasEvent: fc.boolean(),
  secret: often(IS_READY, fails('could not get secret data from provider'), fails('refused', 1), undefined),
};
const WIRING = {
  isRelease: fc.boolean(),
  dependsOn: fc.array(other, { maxLength: 2 }),
  children: fc.option(fc.array(other, { maxLength: 2 }), { nil: undefined }),
  checked: fc.array(other, { maxLength: 1 }),
  wait: fc.boolean(),
  remote: often(false, false, false, true),
};
const KINDS = ['Pod', 'ConfigMap', 'Deployment.apps', 'ExternalSecret.external-secrets.io'];
const SHARED = {
  repo: often(withArtifact(), withArtifact(READY, NEXT_REVISION), withArtifact(BROKEN), BROKEN),
  store: often(IS_READY, fails('sealed')),
  controllerIsUp: often(true, true, false),
  hasSettings: often(true, false),
  ...Object.fromEntries(KINDS.map((kind) => [kind, often('read', 'pending', 'forbidden')])),
};

const SETTINGS = object('v1', 'ConfigMap', 'settings');

function objectsOfApp({ isRelease, dependsOn, children, checked, wait, remote, ...state }, n) {
  const labels = { 'helm.toolkit.fluxcd.io/name': `k${state.label}`, 'helm.toolkit.fluxcd.io/namespace': 'ns' };
  const workload = deployment(`d${n}`, state.healthy, state.label === undefined ? {} : { labels });
  const secret = externalSecret(`s${n}`, state.secret);
  const spec = {
    ...on(...dependsOn.map((each) => `k${each}`)),
    ...checks(...checked.map((each) => deployment(`d${each}`))),
    postBuild: {
      substituteFrom: [
        { kind: 'Secret', name: 's0' },
        { kind: 'ConfigMap', name: 'settings' },
      ],
    },
    wait,
    suspend: state.suspend,
    ...(remote && { kubeConfig: { secretRef: { name: 'edge' } } }),
  };
  const listed =
    children &&
    inventory(
      ...state.lists.map((name) => ({ workload, secret, settings: SETTINGS })[name]),
      ...children.map((each) => ks(`k${each}`)),
    );
  const applier = (isRelease ? hr : ks)(`k${n}`, spec, { ...state.status, ...listed });
  return [
    applier,
    state.hasEvent ? event(applier, 'ReconciliationFailed', 'it failed', 'Warning') : [],
    state.healthy === undefined ? [] : workload,
    state.pod ? pod(`d${n}`, waitingIn(state.pod)) : [],
    state.hasSecret ? secret : [],
  ].flat();
}

const objectsOf = ({ apps, repo, store, controllerIsUp, hasSettings }) => [
  git('repo', {}, repo),
  source('OCIRepository', 'chart'),
  ...(hasSettings ? [SETTINGS] : []),
  clusterStore(store),
  controller('kustomize-controller', { up: controllerIsUp }),
  ...apps.flatMap(objectsOfApp),
];

const oneOf = (traits) => fc.oneof(...Object.entries(traits).map(([name, value]) => fc.record({ [name]: value })));
const ofApp = (traits) =>
  fc.tuple(other, oneOf(traits)).map(([at, trait]) => (cluster) => ({
    ...cluster,
    apps: cluster.apps.map((app, n) => (n === at % cluster.apps.length ? { ...app, ...trait } : app)),
  }));
const change = fc.oneof(
  { arbitrary: ofApp(STATUS), weight: 12 },
  { arbitrary: ofApp({ status: STATUS.status }), weight: 6 },
  { arbitrary: ofApp(WIRING), weight: 2 },
  { arbitrary: oneOf(SHARED).map((trait) => (cluster) => ({ ...cluster, ...trait })), weight: 3 },
);
const seconds = often(1, 0, 40, 400, 4000);

describe('an analysis that works out only what changed says what a whole one would', () => {
  it('on random clusters, changes and pauses', () => {
    const tally = { nodes: 0, saved: 0 };
    const apps = fc.array(fc.record({ ...STATUS, ...WIRING }), { minLength: 3, maxLength: SIZE });
    const batches = fc.array(fc.tuple(fc.array(change, { maxLength: 3 }), seconds), { minLength: 20, maxLength: 30 });
    const property = fc.property(fc.record({ apps, ...SHARED }), batches, (cluster, batches) => {
      // As an input does it: an object that has not changed keeps its identity.
      const trimmed = new Map();
      const observed = (raw, key = JSON.stringify(raw)) => trimmed.get(key) ?? trimmed.set(key, trim(raw)).get(key);
      const { kinds } = asCluster(objectsOf(cluster));
      const follow = follower(tally);
      let now = NOW;
      for (const [changes, pause] of batches) {
        cluster = changes.reduce((before, apply) => apply(before), cluster);
        const coverage = {
          origin: 'cluster',
          kinds: { ...kinds, ...Object.fromEntries(KINDS.map((kind) => [kind, { status: cluster[kind] }])) },
        };
        follow(
          objectsOf(cluster).map((raw) => observed(raw)),
          coverage,
          (now += pause * 1000),
        );
      }
    });
    fc.assert(property, { seed: 5, numRuns: 100 });
    expect(tally.saved / tally.nodes).toBeGreaterThan(0.15);
  });

  it("on what Flux's controllers wrote, in any order", () => {
    const tally = { nodes: 0, saved: 0 };
    for (const [name] of STORIES) {
      const { events } = readStoryRecording(name);
      const versions = events.flatMap(({ object }) => trim(object) ?? []);
      const coverage = asCluster(versions);
      const picks = fc.array(fc.tuple(fc.nat(versions.length - 1), seconds), { minLength: 60, maxLength: 60 });
      const property = fc.property(fc.noBias(picks), (picks) => {
        const cluster = new Map(versions.map((version) => [idOfObject(version), version]));
        const follow = follower(tally);
        let now = events.at(-1).at;
        for (const [pick, pause] of picks) {
          cluster.set(idOfObject(versions[pick]), versions[pick]);
          follow([...cluster.values()], coverage, (now += pause * 100));
        }
      });
      fc.assert(property, { seed: 6, numRuns: 2, endOnFailure: true });
    }
    expect(tally.saved / tally.nodes).toBeGreaterThan(0.1);
  });
});

it('one failure in a fleet makes as few nodes active whatever its size', () => {
  const activeAt = (size) => {
    const objects = generateFleet({ size }).map(trim);
    const input = { coverage: asCluster(objects), now: observedAtOf(objects), evaluator: celEvaluator };
    const previous = analyse({ ...input, objects });
    const at = objects.findLastIndex(({ kind, metadata }) => kind === 'Kustomization' && metadata.name === 'web');
    const next = analyse({ ...input, previous, objects: objects.with(at, failing(objects[at], input.now)) });
    expect(next.report.causes).toHaveLength(previous.report.causes.length + 1);
    return next.graph.active.length;
  };
  expect(Math.max(activeAt(500), activeAt(3000))).toBeLessThan(30);
});

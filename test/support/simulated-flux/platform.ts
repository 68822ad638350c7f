import fc from 'fast-check';
import { idOfObject } from '@/lib/kube/ref';
import { deployment, git, hr, ks, on, UNTOUCHED } from '../objects';
import { simulatedCluster } from './cluster';
import { BAD_IMAGE, deploymentController, helmController, kustomizeController, SOURCE } from './controllers';

const app = fc.record({
  nested: fc.boolean(),
  dependsOn: fc.uniqueArray(fc.nat(4), { maxLength: 2 }),
  wait: fc.boolean(),
  release: fc.option(fc.record({ dependsOn: fc.uniqueArray(fc.nat(4), { maxLength: 1 }) })),
  startUp: fc.integer({ min: 2, max: 20 }),
  interval: fc.integer({ min: 60, max: 400 }),
  retryInterval: fc.integer({ min: 20, max: 90 }),
});

/** Apps that can all come up: each has a Kustomization and a workload, and a nested one is applied by the one before. */
export const apps = fc.array(app, { minLength: 2, maxLength: 6 });

// Long enough for a parent to see its children through their own retries.
const TIMEOUT = { ofKustomization: '600s', ofRelease: '60s' };

const ownedBy = (group, name) => ({
  labels: { [`${group}.toolkit.fluxcd.io/name`]: name, [`${group}.toolkit.fluxcd.io/namespace`]: 'ns' },
});

function workload(name, container, owner) {
  const manifest = deployment(name, false, owner);
  manifest.spec.template.spec = { containers: [{ name: 'main', ...container }] };
  return { ...manifest, status: {} };
}

/** A cluster that is bootstrapping `apps`. A commit may give one of them a `badImage` or a `badBuild`. */
export function simulatedPlatform(apps, firstCommit = {}) {
  const commits = new Map();
  const isAncestor = (earlier, n) => apps.slice(earlier + 1, n + 1).every(({ nested }) => nested);

  function kustomization(n, metadata) {
    const { dependsOn, wait, interval, retryInterval } = apps[n];
    const earlier = dependsOn.filter((other) => other < n && !isAncestor(other, n));
    const times = { interval: `${interval}s`, retryInterval: `${retryInterval}s`, timeout: TIMEOUT.ofKustomization };
    return ks(`app${n}`, { ...on(...earlier.map((other) => `app${other}`)), wait, ...times }, UNTOUCHED, metadata);
  }

  function build(name, revision) {
    const n = Number(name.slice('app'.length));
    const { badImage, badBuild, tag } = commits.get(revision);
    if (badBuild === n) return undefined;
    const { release, startUp, interval } = apps[n];
    const owner = ownedBy('kustomize', name);
    const values = { image: badImage === n ? BAD_IMAGE : `example/app:${tag}`, startUp };
    const earlier = release?.dependsOn.filter((other) => other < n && apps[other].release) ?? [];
    const spec = {
      ...on(...earlier.map((other) => `app${other}`)),
      interval: `${interval}s`,
      timeout: TIMEOUT.ofRelease,
    };
    return [
      release ? hr(name, { ...spec, values }, UNTOUCHED, owner) : workload(name, values, owner),
      ...(apps[n + 1]?.nested ? [kustomization(n + 1, owner)] : []),
    ];
  }

  const cluster = simulatedCluster({
    Kustomization: kustomizeController(build),
    HelmRelease: helmController(({ metadata: { name }, spec }) => workload(name, spec.values, ownedBy('helm', name))),
    Deployment: deploymentController,
  });

  function commit(faults = {}) {
    const tag = commits.size + 1;
    const revision = `main@sha1:${String(tag).repeat(40)}`;
    commits.set(revision, { ...faults, tag });
    const source = cluster.get(SOURCE) ?? git();
    source.status = { ...source.status, artifact: { revision, lastUpdateTime: cluster.time() } };
    cluster.publish(source);
    for (const each of cluster.all('Kustomization')) cluster.wake(idOfObject(each));
    cluster.onChange();
  }

  commit(firstCommit);
  apps.forEach(({ nested }, n) => (nested && n > 0) || cluster.apply(kustomization(n)));
  return Object.assign(cluster, { commit });
}

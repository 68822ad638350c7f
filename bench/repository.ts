import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { dump } from 'js-yaml';
import type { Report } from '@/lib/report/report';
import { runHoldup } from '@/test/support/holdup';
import { toolPath } from '@/test/support/tools';

const APPS = 200;
const ROUNDS = 3;

const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
const kustomization = (name: string, folder: string, spec: object) => ({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  metadata: { name, namespace: 'flux-system' },
  spec: { interval: '10m', path: `./${folder}`, prune: true, sourceRef, ...spec },
});

/** An overlay on a shared base, with a patch, a generator and a variable, in layers of ten. */
function appFiles(index: number): Record<string, object> {
  const name = `app-${index}`;
  const spec = {
    wait: true,
    dependsOn: index < 10 ? [] : [{ name: `app-${index - 10}` }],
    postBuild: { substitute: { app: name } },
  };
  return {
    [`clusters/prod/${name}.yaml`]: kustomization(name, `apps/${name}`, spec),
    [`apps/${name}/namespace.yaml`]: { apiVersion: 'v1', kind: 'Namespace', metadata: { name } },
    [`apps/${name}/kustomization.yaml`]: {
      namespace: name,
      resources: ['namespace.yaml', '../../base'],
      configMapGenerator: [{ name: 'settings', literals: ['host=${app}.example.com'] }],
      patches: [
        { target: { kind: 'Deployment' }, patch: JSON.stringify([{ op: 'add', path: '/spec/replicas', value: 2 }]) },
      ],
    },
  };
}

function writeRepository(root: string): void {
  const [metadata, labels] = [{ name: 'web' }, { app: 'web' }];
  const containers = [
    { name: 'web', image: 'registry.example/web:1.0', envFrom: [{ configMapRef: { name: 'settings' } }] },
  ];
  const files: Record<string, object> = {
    'clusters/prod/sync.yaml': kustomization('flux-system', 'clusters/prod', {}),
    'base/kustomization.yaml': { resources: ['deployment.yaml', 'service.yaml'] },
    'base/service.yaml': {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [{ port: 80 }] },
    },
    'base/deployment.yaml': {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
    },
  };
  for (let index = 0; index < APPS; index++) Object.assign(files, appFiles(index));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), dump(content, { noRefs: true }));
  }
}

function buildEach(root: string): void {
  const kustomize = toolPath('kustomize');
  for (let index = 0; index < APPS; index++) execFileSync(kustomize, ['build', path.join(root, `apps/app-${index}`)]);
}

async function check(root: string): Promise<void> {
  const { code, stdout, stderr } = await runHoldup(['check', '--repo', root, '--json']);
  const built =
    code === 0
      ? (JSON.parse(stdout) as Report).nodes.filter(
          ({ kind, state }) => kind === 'Kustomization' && state === 'declared',
        )
      : [];
  if (built.length !== APPS + 1) throw new Error(`holdup check built ${built.length} Kustomizations: ${stderr}`);
}

/** The whole `holdup check --repo` process against one `kustomize build` for each Kustomization, taking turns. */
export async function benchRepository() {
  const root = mkdtempSync(path.join(tmpdir(), 'holdup-bench-'));
  const runs = [buildEach, check].map((work) => ({ work, seconds: [] as number[] }));
  try {
    writeRepository(root);
    for (let round = 0; round < ROUNDS; round++) {
      for (const { work, seconds } of runs) {
        const start = performance.now();
        await work(root);
        seconds.push((performance.now() - start) / 1000);
      }
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  const [builds = 0, holdup = 0] = runs.map(({ seconds }) => seconds.sort((a, b) => a - b)[ROUNDS >> 1]);
  return [
    {
      name: `\`holdup check --repo\`, ${APPS} Kustomizations`,
      measured: `${holdup.toFixed(2)} s`,
      target: `at most ${builds.toFixed(2)} s, one \`kustomize build\` after another`,
      met: holdup <= builds,
    },
  ];
}

if (process.argv[1] === import.meta.filename) console.table(await benchRepository());

/** What is wrong with a unit. */
export type Incident = 'bad-image' | 'crash-loop' | 'slow-rollout' | 'suspended' | 'no-source';

export interface Name {
  readonly namespace: string;
  readonly name: string;
}

/** One Kustomization and what it applies: a release with its chart, a bare Deployment, or other units. */
export interface Unit extends Name {
  readonly form: 'release' | 'workload' | 'parent';
  /** Where its release or workload runs. */
  readonly target: string;
  /** A GitRepository in flux-system. */
  readonly source: string;
  readonly parent?: Unit;
  readonly dependsOn: Name[];
  incident?: Incident;
}

export const GIT_HUBS = ['flux-system', 'apps-emea', 'apps-amer', 'apps-apac'];
export const CHART_HUBS = ['platform-charts', 'team-charts'];
export const BROKEN_SOURCE = 'apps-partner';

const PLATFORM = [
  ['cilium'],
  ['cert-manager', 'external-secrets', 'longhorn', 'kyverno'],
  ['ingress-nginx', 'istio', 'cloudnative-pg', 'strimzi', 'prometheus', 'keda', 'vault', 'velero'],
];
const AREAS = [
  'billing',
  'search',
  'catalog',
  'identity',
  'shipping',
  'payments',
  'growth',
  'support',
  'risk',
  'media',
];
const SERVICE_LAYERS = [
  ['database', 'cache'],
  ['queue'],
  ['ledger', 'indexer'],
  ['api', 'worker'],
  ['gateway', 'reports'],
  ['web', 'admin'],
];

const costOf = ({ form }: Pick<Unit, 'form'>) => (form === 'release' ? 3 : 1);

function platformUnits(root: Unit): Unit[][] {
  const layers: Unit[][] = [];
  for (const names of PLATFORM) {
    const below = layers.at(-1) ?? [];
    layers.push(
      names.map((name, index) => ({
        ...root,
        name,
        form: 'release',
        target: name,
        parent: root,
        dependsOn: below.filter((_, other) => other === index % below.length),
      })),
    );
  }
  return layers;
}

function teamUnits(index: number, root: Unit, platform: readonly Unit[], random: (below: number) => number): Unit[] {
  const namespace = `${AREAS[index % AREAS.length]}-${Math.floor(index / AREAS.length) + 1}`;
  const source = GIT_HUBS[1 + (index % 3)] ?? '';
  // Half of the teams stand on the first, which is the one that breaks.
  const needed = index >= platform.length && index % 2 === 0 ? 0 : index % platform.length;
  const dependsOn = platform.filter((_, other) => other === needed);
  const tenant: Unit = { ...root, name: namespace, target: namespace, source, parent: root, dependsOn };
  const units = [tenant];
  let below: Name[] = dependsOn;
  for (const names of SERVICE_LAYERS) {
    const layer = names.map((name): Unit => {
      const needs = new Set([random(below.length), random(below.length)]);
      const form = random(5) === 0 ? 'workload' : 'release';
      return { ...tenant, namespace, name, form, parent: tenant, dependsOn: below.filter((_, at) => needs.has(at)) };
    });
    units.push(...layer);
    below = layer;
  }
  return units;
}

function causeIncidents(platform: readonly Unit[], teams: readonly Unit[][]): void {
  const service = (team: number, name: string) => teams[team]?.find((unit) => unit.name === name);
  const victims: [Unit | undefined, Incident][] = [
    [platform[0], 'bad-image'],
    [service(1, 'queue'), 'crash-loop'],
    [service(2, 'queue'), 'slow-rollout'],
    [service(3, 'queue'), 'suspended'],
    [service(4, 'queue'), 'no-source'],
  ];
  for (const [unit, incident] of victims) if (unit) unit.incident = incident;

  const [api, worker] = [service(5, 'api'), service(5, 'worker')];
  if (api && worker) {
    api.dependsOn.push(worker);
    worker.dependsOn.push(api);
  }
  const orphan = service(6, 'queue');
  orphan?.dependsOn.push({ namespace: orphan.namespace, name: 'databse' });
}

/** Ten layers of Kustomizations that, with their sources, releases and charts, make exactly `size` Flux objects. */
export function planFleet(size: number): Unit[] {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const home = 'flux-system';
  const root: Unit = { namespace: home, name: home, form: 'parent', target: home, source: home, dependsOn: [] };
  const layers = platformUnits(root);
  const platform = layers.at(-1) ?? [];
  const base = [root, ...layers.flat()];

  const sources = GIT_HUBS.length + CHART_HUBS.length + 1;
  let room = size - sources - base.reduce((sum, unit) => sum + costOf(unit), 0);
  if (!Number.isInteger(size) || size < 300) throw new Error('A fleet needs a whole number of objects, 300 or more.');
  const teams: Unit[][] = [];
  while (room > 0) {
    const team: Unit[] = [];
    for (const unit of teamUnits(teams.length, root, platform, random)) {
      if (room === 0) break;
      team.push(costOf(unit) > room ? Object.assign(unit, { form: 'workload' }) : unit);
      room -= costOf(unit);
    }
    teams.push(team);
  }
  causeIncidents(platform, teams);
  return [...base, ...teams.flat()];
}

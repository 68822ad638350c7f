import { perObject } from '../../base/collections';
import { memoised } from '../../base/memo';
import { type Controller, readController, serves } from '../../flux/controller';
import { type FluxObject, shardOf } from '../../flux/flux-object';
import { FLUX_INSTANCE } from '../../flux/kinds/flux-operator';
import { chartSourceOf } from '../../flux/references';
import { DEPLOYMENT, kindKey } from '../../kube/group-kind';
import { isServing } from '../../kube/health/workloads';
import { type Target, targetOf } from '../../kube/ref';
import { type ClusterIndex, perCatalogue } from './cluster-index';
import type { IndexedObject } from './indexed-object';

export const controllersIn = perCatalogue((index): readonly Controller[] =>
  index.ofKind(DEPLOYMENT, controllerOfDeployment).flatMap((indexed) => controllerOfDeployment(indexed) ?? []),
);

const controllerOfDeployment = memoised(({ object, target }: IndexedObject) =>
  object.status == null ? undefined : readController(object, target),
);

/** The controller that serves an object: one that runs, if there is one. Undefined where none can be seen. */
export function controllerOf(index: ClusterIndex, flux: FluxObject): Controller | undefined {
  const serving = controllersIn(index).filter((controller) => serves(controller, flux));
  return serving.find(({ object }) => isServing(object)) ?? serving[0];
}

/** The controller of an object, where that can be seen and has no ready Pod. */
export function stoppedControllerOf(index: ClusterIndex, flux: FluxObject): Controller | undefined {
  const controller = controllerOf(index, flux);
  return controller && !isServing(controller.object) ? controller : undefined;
}

/** Where Flux runs, as far as can be told. */
export const fluxNamespace = perObject(
  (index: ClusterIndex): string =>
    (controllersIn(index)[0] ?? index.ofKind(FLUX_INSTANCE)[0])?.target.namespace ?? 'flux-system',
);

/** The Deployment of an object's controller, or else the name that it would usually have. */
export function controllerTarget(index: ClusterIndex, flux: FluxObject): Target {
  const shard = shardOf(flux);
  const usualName = shard ? `${flux.rules.controller}-${shard}` : flux.rules.controller;
  return controllerOf(index, flux)?.target ?? targetOf(DEPLOYMENT, fluxNamespace(index), usualName);
}

/** Otherwise a controller may run where Holdup cannot look. */
const seesAllDeployments = ({ coverage }: ClusterIndex) => coverage.kinds[kindKey(DEPLOYMENT)]?.status === 'read';

/** Other controllers of Flux are seen, and this one is not among them. A dump may have left it out. */
export const isNotInstalled = (index: ClusterIndex, { id }: Target): boolean =>
  index.coverage.origin === 'cluster' && seesAllDeployments(index) && controllersIn(index).length > 0 && !index.get(id);

/** Why the flags of its controllers keep them from ever taking an object. Flux writes nothing on the object then. */
export type SilentRefusal =
  | { readonly by: 'lockdown'; readonly controller: Controller; readonly source: Target }
  | { readonly by: 'shard' | 'namespace'; readonly controller: Controller };

export function silentRefusalOf(index: ClusterIndex, flux: FluxObject): SilentRefusal | undefined {
  const own = controllerOf(index, flux);
  const source = chartSourceOf(flux, flux.spec);
  if (own)
    return own.refusesCrossNamespace && source && source.namespace !== flux.namespace
      ? { by: 'lockdown', controller: own, source }
      : undefined;
  if (!seesAllDeployments(index)) return undefined;
  const controller = controllersIn(index).find(({ name }) => name === flux.rules.controller);
  if (!controller) return undefined;
  return {
    by: controller.ownNamespaceOnly && controller.target.namespace !== flux.namespace ? 'namespace' : 'shard',
    controller,
  };
}

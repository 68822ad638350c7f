import { duration, SECOND } from '../base/duration';
import { at, fields, type Fields, records, text, texts } from '../kube/fields';
import { isDeployment } from '../kube/group-kind';
import type { KubeObject } from '../kube/object';
import { refOf, type Target } from '../kube/ref';
import { matchesSelector, parseSelector, type Selector } from '../kube/selector';
import type { FluxObject } from './flux-object';
import { FLUX_KINDS } from './kinds';
import { RESOURCE_SET } from './kinds/flux-operator';
import { HELM_RELEASE } from './kinds/helm-release';
import { KUSTOMIZATION } from './kinds/kustomization';

/** One Deployment of a Flux controller, and what its flags say. */
export interface Controller {
  /** Its usual name, whatever the Deployment is called. */
  readonly name: string;
  readonly target: Target;
  readonly object: KubeObject;
  /** The minor version of Flux 2, where its labels or its image tell. */
  readonly fluxMinor: number | undefined;
  /** How many objects of one kind it works on at a time. */
  readonly workers: number;
  readonly requeueDependency: number;
  readonly refusesCrossNamespace: boolean;
  readonly ownNamespaceOnly: boolean;
  /** Its shard. Undefined where Holdup cannot read the selector. */
  readonly selector: Selector | undefined;
  readonly featureGates: ReadonlySet<string>;
}

const NAMES = new Set(FLUX_KINDS.map(({ controller }) => controller));
const FLUX_IMAGE =
  /(?:^|\/)(?:fluxcd|flux-iac|controlplaneio(?:-fluxcd)?)\/(?:[\w.-]+\/)*([a-z-]+)(?::v?(\d+)\.(\d+)\b)?/;
const READ_FLAGS =
  /^--(concurrent|requeue-dependency|no-cross-namespace-refs|watch-all-namespaces|watch-label-selector|feature-gates)(=|$)/;
/** The minor version of Flux 2 that brought version 1.0 of a controller. */
const FLUX_MINOR_OF_V1 = new Map([
  [KUSTOMIZATION.controller, 0],
  [HELM_RELEASE.controller, 3],
]);

const containersOf = ({ spec }: KubeObject) => records(at(spec, 'template', 'spec', 'containers'));
const fluxImageOf = (object: KubeObject) =>
  containersOf(object)
    .map(({ image }) => FLUX_IMAGE.exec(text(image)))
    .find((match) => NAMES.has(match?.[1] ?? ''));

/** A name alone proves nothing: k3s has a helm-controller of its own. */
export function controllerNameOf(object: KubeObject): string | undefined {
  if (!isDeployment(refOf(object))) return undefined;
  const labels = fields(object.metadata.labels);
  const component = text(labels['app.kubernetes.io/component']);
  return labels['app.kubernetes.io/part-of'] === 'flux' && NAMES.has(component) ? component : fluxImageOf(object)?.[1];
}

/** The flags that Holdup reads, each as `--name=value`. Others may hold addresses or credentials, and are not kept. */
export const keptFlags = (container: Fields): string[] =>
  texts(container.args).flatMap((arg, index, args) => {
    if (!READ_FLAGS.test(arg)) return [];
    const next = args[index + 1];
    return arg.includes('=') ? arg : `${arg}=${next === undefined || next.startsWith('-') ? 'true' : next}`;
  });

function minorOf(name: string, object: KubeObject): number | undefined {
  const labelled = /^v2\.(\d+)\./.exec(text(at(object.metadata.labels, 'app.kubernetes.io/version')))?.[1];
  const [, , major, minor] = fluxImageOf(object) ?? [];
  const first = FLUX_MINOR_OF_V1.get(name);
  if (first !== undefined && major === '1') return first + Number(minor);
  return labelled ? Number(labelled) : undefined;
}

function shardSelector(selector: string): Selector | undefined {
  try {
    return parseSelector(selector);
  } catch {
    return undefined;
  }
}

export function readController(object: KubeObject, target: Target): Controller | undefined {
  const name = controllerNameOf(object);
  if (!name) return undefined;
  const flags = containersOf(object).flatMap(keptFlags);
  const valuesOf = (flag: string) =>
    flags.flatMap((arg) => (arg.startsWith(`--${flag}=`) ? arg.slice(flag.length + 3) : []));
  const flag = (flagName: string) => valuesOf(flagName).at(-1);
  const gates = new Map(
    valuesOf('feature-gates').flatMap((list) =>
      list.split(',').map((gate) => gate.trim().split('=', 2) as [string, string]),
    ),
  );
  return {
    name,
    target,
    object,
    fluxMinor: minorOf(name, object),
    workers: Number(flag('concurrent')) || 4,
    requeueDependency: duration(flag('requeue-dependency')) ?? (name === RESOURCE_SET.controller ? 5 : 30) * SECOND,
    refusesCrossNamespace: flag('no-cross-namespace-refs') === 'true',
    ownNamespaceOnly: flag('watch-all-namespaces') === 'false',
    selector: shardSelector(flag('watch-label-selector') ?? ''),
    featureGates: new Set([...gates].flatMap(([gate, value]) => (value === 'true' ? gate : []))),
  };
}

export const serves = ({ name, target, ownNamespaceOnly, selector }: Controller, flux: FluxObject): boolean =>
  name === flux.rules.controller &&
  (!ownNamespaceOnly || target.namespace === flux.namespace) &&
  (!selector || matchesSelector(selector, fields(flux.object.metadata.labels)));

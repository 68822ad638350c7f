import type { FluxObject } from '../../flux/flux-object';
import { isJudgedByReady } from '../../flux/kinds/flux-operator';
import { blamesAbsence, blamesExpression, blamesRevision, namedDependency } from '../../flux/messages/gates';
import { asksForReady, type Dependency, hasTypedDependencies } from '../../flux/references';
import { briefRevision } from '../../flux/revision';
import type { Evaluator } from '../../kube/health/evaluator';
import { readExpression, type Reading } from '../../kube/health/expressions';
import { kstatus } from '../../kube/health/kstatus';
import type { KubeObject } from '../../kube/object';
import { pathOf, type Target } from '../../kube/ref';
import { type EdgeSpec, type Hold, type Judgement, NOT_FOUND } from '../graph/edge-facts';
import { ClusterIndex } from '../index/cluster-index';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';
import type { EdgeContext } from './draw-edges';
import { holdsFirmly, NOT_READY } from './holds';

/** What the waiter's controller says, and whether it names this entry. */
interface Reported {
  readonly message: string;
  readonly blamed: boolean;
}

interface Gate {
  readonly hold?: Hold;
  readonly judgement?: Judgement;
}

const OPEN: Gate = {};

const sharesSource = (a: FluxObject, b: FluxObject) =>
  a.rules.gates.comparesRevisions && !!a.sources[0] && a.sources[0].id === b.sources[0]?.id;

/** With the source out of sight, the controller's message stands until the dependency has run again. */
function reportedRevision(flux: FluxObject, dependency: FluxObject, { message, blamed }: Reported): Hold | undefined {
  const hasRunSince = !dependency.suspended && (dependency.ready?.since ?? 0) > (flux.ready?.since ?? 0);
  return blamed && blamesRevision(message) && !hasRunSince
    ? { is: 'revision', reason: 'Flux says that it has not applied the newest revision' }
    : undefined;
}

/** The usual checks between two of one kind. Suspension, deletion and Stalled are not consulted. */
function builtInChecks(waiter: FluxEntry, dependency: FluxObject, reported: Reported): Hold | undefined {
  const offered = sharesSource(waiter.flux, dependency) ? waiter.offered : undefined;
  const { lastAppliedRevision, lastPlannedRevision } = dependency.status;
  const isBehind = offered !== undefined && lastAppliedRevision !== offered && lastPlannedRevision !== offered;
  const isReady = dependency.observedGeneration === dependency.generation && dependency.ready?.status === 'True';
  if (!isReady) return isBehind ? { ...NOT_READY, is: 'not-ready' } : NOT_READY;
  if (offered === undefined) return reportedRevision(waiter.flux, dependency, reported);
  return isBehind ? { is: 'revision', reason: `it has not applied revision ${briefRevision(offered)}` } : undefined;
}

function typedChecks({ flux, object }: IndexedObject, now: number): Gate {
  if (flux && isJudgedByReady(flux))
    return flux.ready?.status === 'True' && flux.ready.generation === flux.generation ? OPEN : { hold: NOT_READY };
  const health = kstatus(object, now);
  return health.status === 'Current' ? OPEN : { hold: NOT_READY, judgement: { health } };
}

function expressionHold({ evaluation }: Reading, controllerBlamesIt: boolean): Hold | undefined {
  if ('result' in evaluation)
    return evaluation.result ? undefined : { is: 'expression', reason: 'its readyExpr is false' };
  if (evaluation.certain) return { is: 'expression', reason: 'its readyExpr fails' };
  return controllerBlamesIt ? { is: 'expression', reason: 'Flux says that its readyExpr is not met' } : undefined;
}

/** A typed dependency's expression sees the target's fields; any other sees `self` and `dep`. */
export const readReadyExpr = (
  evaluator: Evaluator,
  flux: FluxObject,
  expression: string,
  target: KubeObject,
): Reading =>
  readExpression(evaluator, 'readyExpr', expression, target, hasTypedDependencies(flux) ? undefined : flux.object);

function gateOnPresent(
  cluster: IndexedCluster,
  waiter: FluxEntry,
  entry: Dependency,
  target: IndexedObject,
  reported: Reported,
): Gate {
  const { message, blamed } = reported;
  if (entry.existenceOnly) return OPEN;
  const usualChecks = (): Gate =>
    hasTypedDependencies(waiter.flux)
      ? typedChecks(target, cluster.now)
      : { hold: target.flux && builtInChecks(waiter, target.flux, reported) };
  if (!entry.readyExpr) return usualChecks();

  const reading = readReadyExpr(cluster.evaluator, waiter.flux, entry.readyExpr, target.object);
  const isBlamed = blamesExpression(message, entry.readyExpr, blamed);
  const hold = expressionHold(reading, isBlamed);
  // With AdditiveCELDependencyCheck the usual checks run too, which only the message gives away.
  const additive = !hold && blamed && !isBlamed && !blamesAbsence(message) ? usualChecks() : OPEN;
  return { hold: hold ?? additive.hold, judgement: { ...additive.judgement, readings: [reading] } };
}

function holdOfUnseen(index: ClusterIndex, target: Target, { message, blamed }: Reported): Hold | undefined {
  const notFound = blamed && blamesAbsence(message);
  const controllerSeesIt = blamed && !notFound && index.mayLack(target);
  if (index.presenceOf(target) === 'absent' && !controllerSeesIt) return NOT_FOUND;
  if (notFound) return { is: 'not-found', reason: 'Flux cannot find it' };
  return blamed ? { is: 'not-ready', reason: 'Flux says that it is not ready' } : undefined;
}

/** With nothing else in the way, a mere re-run is what it waits for; and what cannot be seen cannot be called passed. */
function withLastResort(index: ClusterIndex, edges: readonly EdgeSpec[], blamedAt: number): readonly EdgeSpec[] {
  const blamed = edges[blamedAt];
  if (blamed?.hold) return edges.with(blamedAt, { ...blamed, hold: { ...blamed.hold, is: 'not-ready' } });
  return edges.map((edge, at) =>
    at > blamedAt && !index.get(edge.to.id)
      ? { ...edge, hold: { is: 'not-ready', reason: 'it is not visible, and may be the next blocker' } }
      : edge,
  );
}

/** Draws every `dependsOn`, and recomputes each one: the controller's message names only the first that fails. */
export function dependencyEdges(
  { cluster, read }: EdgeContext,
  waiter: FluxEntry,
  atGates: boolean,
  sources: readonly EdgeSpec[],
): readonly EdgeSpec[] {
  const { flux } = waiter;
  const { index } = cluster;
  const message = atGates && flux.ready?.reason === 'DependencyNotReady' ? flux.ready.message : '';
  const blamedPath = message && namedDependency(message);
  const isBlamed = ({ target }: Dependency) =>
    !!blamedPath &&
    blamedPath === pathOf(target) &&
    (!hasTypedDependencies(flux) || message.includes(`/${target.kind}/`));

  const edges = flux.dependencies.map((entry): EdgeSpec => {
    const { target: to, readyExpr: expression, existenceOnly } = entry;
    const target = index.get(to.id);
    if (!target?.flux) read(to);
    const reported = { message, blamed: isBlamed(entry) };
    const { hold, judgement }: Gate = !atGates
      ? OPEN
      : target
        ? gateOnPresent(cluster, waiter, entry, target, reported)
        : { hold: holdOfUnseen(index, to, reported) };
    const readyExpr = expression ? (asksForReady(entry) ? 'asks-for-ready' : 'other') : undefined;
    const checksRevision = !expression && !!target?.flux && sharesSource(flux, target.flux);
    return {
      to,
      type: 'dependsOn',
      hold,
      weak: existenceOnly,
      facts: { is: 'dependency', checksRevision, readyExpr, judgement },
    };
  });
  const blamedAt = blamedPath ? flux.dependencies.findLastIndex(isBlamed) : -1;
  return blamedAt < 0 || [...sources, ...edges].some((edge) => holdsFirmly(cluster, edge))
    ? edges
    : withLastResort(index, edges, blamedAt);
}

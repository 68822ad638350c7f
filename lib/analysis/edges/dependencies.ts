import type { FluxObject } from '../../flux/flux-object';
import { blamesRevision, namedDependency } from '../../flux/messages';
import { pathOf } from '../../kube/ref';
import { asksForReady, type Dependency } from '../../flux/references';
import { briefRevision } from '../../flux/revision';
import { read, type Reading } from '../../kube/health/expressions';
import { kstatus } from '../../kube/health/kstatus';
import type { Draft } from '../tracers/graph-builder';
import type { Claim, FluxVertex, Link } from '../graph/graph';
import type { Known } from '../index/indexed-object';

export const NOT_READY: Claim = { holds: 'unless-ready', reason: 'it is not ready' };

interface Word {
  readonly message: string;
  /** The controller's message names this entry. */
  readonly blamed: boolean;
}

const sharesSource = (a: FluxObject, b: FluxObject) =>
  a.kind !== 'HelmRelease' && !!a.sources[0] && a.sources[0].id === b.sources[0]?.id;

/** With the source out of sight, the controller's word stands until the dependency has run again. */
function revisionByWord(flux: FluxObject, dependency: FluxObject, { message, blamed }: Word): Claim | undefined {
  const hasRunSince = !dependency.suspended && (dependency.ready?.since ?? 0) > (flux.ready?.since ?? 0);
  return blamed && blamesRevision(message) && !hasRunSince
    ? { holds: true, gate: 'revision', reason: 'Flux says that it has not applied the newest revision' }
    : undefined;
}

/** The usual checks of a Kustomization, release or Terraform. Suspension, deletion and Stalled are not consulted. */
function builtInGate(draft: Draft, flux: FluxObject, dependency: FluxObject, word: Word): Claim | undefined {
  const offered = sharesSource(flux, dependency) ? draft.world.sourceOf(flux)?.artifact : undefined;
  const { lastAppliedRevision, lastPlannedRevision } = dependency.status;
  const isBehind = offered !== undefined && lastAppliedRevision !== offered && lastPlannedRevision !== offered;
  const isReady = dependency.observedGeneration === dependency.generation && dependency.ready?.status === 'True';
  if (!isReady) return isBehind ? { ...NOT_READY, holds: true } : NOT_READY;
  if (offered === undefined) return revisionByWord(flux, dependency, word);
  return isBehind
    ? { holds: true, gate: 'revision', reason: `it has not applied revision ${briefRevision(offered)}` }
    : undefined;
}

function resourceSetGate(draft: Draft, { flux, object }: Known): Claim | undefined {
  if (flux?.kind === 'ResourceSet' || flux?.kind === 'ResourceSetInputProvider') {
    return flux.ready?.status === 'True' && flux.ready.generation === flux.generation ? undefined : NOT_READY;
  }
  const health = kstatus(object, draft.now);
  return health.status === 'Current' ? undefined : { ...NOT_READY, health };
}

function expressionGate({ evaluation }: Reading, controllerBlamesIt: boolean): Claim | undefined {
  if ('result' in evaluation)
    return evaluation.result ? undefined : { holds: true, gate: 'expression', reason: 'its readyExpr is false' };
  if (evaluation.certain) return { holds: true, gate: 'expression', reason: 'its readyExpr fails' };
  return controllerBlamesIt
    ? { holds: true, gate: 'expression', reason: 'Flux says that its readyExpr does not hold' }
    : undefined;
}

function gateOnPresent(draft: Draft, flux: FluxObject, entry: Dependency, known: Known, word: Word): Claim | undefined {
  const { message, blamed } = word;
  if (entry.existenceOnly) return undefined;
  const ofSet = flux.kind === 'ResourceSet';
  const plainGate = () =>
    ofSet ? resourceSetGate(draft, known) : known.flux && builtInGate(draft, flux, known.flux, word);
  if (!entry.readyExpr) return plainGate();
  const reading = read(draft.evaluator, 'readyExpr', entry.readyExpr, known.object, ofSet ? undefined : flux.object);
  const blamesExpression =
    (blamed && /readyExpr|expression/.test(message)) || (message.includes('CEL') && message.includes(entry.readyExpr));
  // With AdditiveCELDependencyCheck the usual checks run too, which only the message gives away.
  const additive = blamed && !blamesExpression && !message.includes('not found') ? plainGate() : undefined;
  return { ...(expressionGate(reading, blamesExpression) ?? additive), readings: [reading] };
}

function gateOnUnseen(draft: Draft, { target }: Dependency, { message, blamed }: Word): Claim | undefined {
  const notFound = blamed && /not found|no matches for kind/.test(message);
  const controllerSeesIt = blamed && !notFound && draft.world.mayLack(target);
  if (draft.world.sight(target) === 'absent' && !controllerSeesIt)
    return { holds: true, notFound: true, reason: 'it does not exist' };
  return blamed
    ? { holds: true, notFound, reason: notFound ? 'Flux cannot find it' : 'Flux says that it is not ready' }
    : undefined;
}

/** Draws every `dependsOn`, and recomputes each one: the controller's message names only the first that fails. */
export function linkDependencies(draft: Draft, vertex: FluxVertex, atGates: boolean): void {
  const { flux } = vertex.known;
  if (!flux.dependencies.length) return;
  const message = atGates && flux.ready?.reason === 'DependencyNotReady' ? flux.ready.message : '';
  const blamedPath = message && namedDependency(message);
  let blamedLink: Link | undefined;
  const unseenBehindIt: Link[] = [];
  for (const entry of flux.dependencies) {
    const { target } = entry;
    const to = draft.vertex(target);
    const { known } = to;
    const blamed =
      !!blamedPath &&
      blamedPath === pathOf(target) &&
      (flux.kind !== 'ResourceSet' || message.includes(`/${target.kind}/`));
    const word = { message, blamed };
    const claim = !atGates
      ? undefined
      : known
        ? gateOnPresent(draft, flux, entry, known, word)
        : gateOnUnseen(draft, entry, word);
    const link = draft.link(vertex, to, 'dependsOn', claim);
    if (entry.existenceOnly) link.weak = true;
    if (entry.readyExpr) link.readyExpr = asksForReady(entry) ? 'asks-for-ready' : 'other';
    else if (flux.kind !== 'ResourceSet' && known?.flux && sharesSource(flux, known.flux)) link.checksRevision = true;
    if (!known?.flux) draft.wants.kind(target, target.namespace);
    if (blamed) blamedLink = link;
    else if (blamedLink && !known && !link.holds) unseenBehindIt.push(link);
  }
  if (
    !blamedLink ||
    vertex.links.some((link) => link.holds === true || (link.holds && link.to.progress?.phase !== 'ready'))
  )
    return;
  // With nothing else in the way, a mere re-run is what it waits for; and what cannot be seen cannot be called passed.
  if (blamedLink.holds) blamedLink.holds = true;
  else
    for (const link of unseenBehindIt)
      Object.assign(link, { holds: true, reason: 'it cannot be seen, so it may be next' });
}

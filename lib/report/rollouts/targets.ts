import { isGitRepository, isHelmRepository } from '../../flux/kinds/sources';
import type { Report, ReportNode } from '../report';
import { isPlaceholder } from '../scope/visibility';
import { Delivery, isConsumer } from './delivery';
import { revisionTest } from './revision-test';
import type { RolloutQuestion } from './rollout-status';

/** An object that is asked about. With `namespaces` it belongs to others, and only what it applies there counts. */
export interface RolloutTarget {
  readonly node: ReportNode;
  readonly namespaces?: readonly string[];
}

export const isReached = (delivery: Delivery, node: ReportNode): boolean =>
  delivery.ownerLine(node).some((each) => delivery.consumers.has(each));

/** The viewer's own objects: those that they may read, and the appliers that write into their namespaces. */
export function ownTargets(delivery: Delivery, view: Report): RolloutTarget[] {
  return view.nodes.flatMap(({ id, restricted, appliesTo }) => {
    const node = delivery.node(id);
    if (!node || !isConsumer(node) || isPlaceholder(node) || (restricted && !appliesTo?.length)) return [];
    return { node, namespaces: restricted && appliesTo };
  });
}

/** Of those, the ones that the revision's sources feed, and the ones that it reaches through an owner that is not listed. */
export function fedTargets(delivery: Delivery, own: readonly RolloutTarget[]): RolloutTarget[] {
  const fed = new Set(own.map(({ node }) => node).filter((node) => delivery.consumers.has(node)));
  if (fed.size === delivery.consumers.size) return own.filter(({ node }) => fed.has(node));
  return own.filter(
    ({ node }) =>
      fed.has(node) || (isReached(delivery, node) && !delivery.ownerLine(node).some((each) => fed.has(each))),
  );
}

/** The sources from which an object may yet get the revision. Empty when one that has it already reaches the object. */
export function awaitedSources(delivery: Delivery, node: ReportNode): ReportNode[] {
  if (delivery.consumers.has(node)) return [];
  const own = delivery.originOf(node);
  // On another branch of the same repository, it is its own source that counts, and not its owner's.
  const isSameRepository =
    own?.repositoryUrl &&
    isGitRepository(own) &&
    [...delivery.sources].some((each) => each.repositoryUrl === own.repositoryUrl);
  if (isReached(delivery, node)) return isSameRepository ? [own] : [];
  const origins = delivery.ownerLine(node).flatMap((each) => delivery.originOf(each) ?? []);
  return [...new Set(origins)].filter((source) => !isHelmRepository(source));
}

/** Of several sources, those that hold an earlier commit of the same repository. All of them where that is not known. */
export function likeliest(sources: readonly ReportNode[], { precededBy = [] }: RolloutQuestion): readonly ReportNode[] {
  const isEarlier = revisionTest({ revision: '', containedIn: precededBy });
  const known = sources.filter(({ revision, originRevision }) => isEarlier(revision) || isEarlier(originRevision));
  return known.length ? known : sources;
}

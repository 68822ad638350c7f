import { parseRevision } from '../../flux/revision';
import type { NodeId } from '../../kube/ref';
import { compareText, groupBy } from '../../base/collections';
import { shownOutlook } from '../outlook-words';
import { byRank, causeId, causeText, OUTLOOKS, type Cause } from '../report';
import type { Anchor } from './anchors';
import { outsideParts } from './outside-words';
import { mayQuote, redact, redactSteps } from './redact';
import type { ReportIndex } from './report-index';
import { keepIf, reuse } from './reuse';
import type { Visibility } from './visibility';

const union = (lists: readonly (readonly NodeId[])[]) => [...new Set(lists.flat())].sort();

/** Whoever sees an applier by name learns its commit ids. The branch and the repository are for those who may read more. */
function projectCommit(commit: Cause['commit'], visibility: Visibility): Cause['commit'] {
  if (!commit || !visibility.mayName(commit.applier)) return undefined;
  const { applier, source, lastGood, firstBad } = commit;
  if (visibility.mayRead(applier))
    return !source || visibility.mayRead(source) ? commit : { lastGood, firstBad, applier };
  return { lastGood: parseRevision(lastGood).digest, firstBad: parseRevision(firstBad).digest, applier };
}

function readable({ cause, blocks, atRisk }: Anchor, visibility: Visibility): Cause {
  const commit = projectCommit(cause.commit, visibility);
  const summary = redact(cause.parts.summary, visibility);
  const evidence = keepIf(cause.parts.evidence, (item) => mayQuote(item, visibility));
  const fix = redactSteps(cause.parts.fix, visibility);
  const sameWords = summary === cause.parts.summary && evidence === cause.parts.evidence && fix === cause.parts.fix;
  if (sameWords && blocks === cause.blocks && atRisk === cause.atRisk && commit === cause.commit) return cause;
  return reuse(cause, { ...cause, ...causeText({ summary, evidence, fix }), blocks, atRisk, commit });
}

/** Several hidden causes behind one node read as one, with the worst outlook, so that not even their number shows. */
function restricted(first: Anchor, anchors: readonly Anchor[], index: ReportIndex): Cause | undefined {
  const nodes = union(anchors.map((anchor) => anchor.nodes));
  const node = index.node(nodes[0] ?? '');
  if (!node) return undefined;
  const outlook = OUTLOOKS.find((worst) => anchors.some(({ cause }) => cause.outlook === worst)) ?? 'needs-action';
  const hiddenMembers = anchors.some((anchor) => anchor.nodes !== anchor.cause.nodes);
  const unconfirmed = (outlook === 'self-heals' && anchors.some(({ cause }) => cause.unconfirmed)) || undefined;
  return reuse(first.cause, {
    nodes,
    ...causeText(outsideParts(node, shownOutlook({ outlook, unconfirmed }))),
    outlook,
    ...(unconfirmed && { unconfirmed }),
    blocks: union(anchors.map((anchor) => anchor.blocks)).filter((id) => !nodes.includes(id)),
    atRisk: union(anchors.map((anchor) => anchor.atRisk)),
    since: node.since,
    next: anchors.length === 1 && outlook === 'self-heals' && !hiddenMembers ? first.cause.next : undefined,
    restricted: true,
  });
}

/** Ranked afresh where anything was taken out, since the old order would tell how much each holds up elsewhere. */
export function projectCauses(anchors: readonly Anchor[], visibility: Visibility, index: ReportIndex): Cause[] {
  const causes = [...groupBy(anchors, (anchor) => anchor.nodes[0]).values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const { cause } = first;
    const isOwn = group.length === 1 && !cause.restricted && cause.nodes.every(visibility.mayRead);
    return (isOwn ? readable(first, visibility) : restricted(first, group, index)) ?? [];
  });
  if (anchors.every(({ cause, blocks }) => blocks === cause.blocks) && causes.length === anchors.length) return causes;
  return causes.sort((a, b) => byRank(a, b) || compareText(causeId(a), causeId(b)));
}

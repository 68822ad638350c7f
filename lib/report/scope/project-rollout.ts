import { commitUrl } from '../../flux/revision';
import type { NodeId } from '../../kube/ref';
import { causesByMember, type Chain, chainsOf, nodesById } from '../chains';
import { causeId, needsPerson, type Report, type ReportNode } from '../report';
import type { Fault } from '../rollouts/obstacles';
import type { RevisionTest } from '../rollouts/revision-test';
import { MOST_LISTED, type Obstacle } from '../rollouts/rollout-status';
import type { Shortfall } from '../rollouts/shortfalls';
import { mention } from '../words';

// Whether a revision is live is judged on the whole cluster, since what a viewer cannot see may still hold it up.
// Every name and every word of the answer is then taken from the viewer's own Report.

const OUTSIDE = 'something outside this view';

const nameIn = (view: Report, { id }: ReportNode) => (nodesById(view.nodes).has(id) ? mention(id).text : undefined);

function stateWords(view: Report, { id }: ReportNode): string {
  const node = nodesById(view.nodes).get(id);
  if (!node) return '';
  if (node.state === 'suspended') return ', which is suspended';
  if (node.state === 'ready') return node.availableRevision ? ', which is about to take a new revision' : '';
  return node.restricted ? `, which is ${node.state}` : `: ${node.message.replace(/\.$/, '')}`;
}

export function reasonIn(view: Report, target: ReportNode, { is, node }: Shortfall): string {
  const name = nameIn(view, node);
  if (is === 'not-fetched') return `Waits for ${name ?? 'its source'} to fetch it.`;
  if (is === 'untraceable') return `${name ?? 'Its artifact'} does not say which commit it was built from.`;
  if (is === 'unverified') {
    const applier = node === target ? 'it' : (name ?? OUTSIDE);
    return `Holdup cannot see all that ${applier} applies, and Flux does not check its health.`;
  }
  const shown = nodesById(view.nodes).get(node.id);
  if (node !== target || !shown) return `Waits for ${name ?? OUTSIDE}${stateWords(view, node)}.`;
  if (shown.state === 'suspended') return 'It is suspended.';
  if (shown.state === 'ready') return 'Its controller has not picked it up yet.';
  return shown.restricted ? `It is ${shown.state}.` : `${shown.message.replace(/\.$/, '')}.`;
}

/** `way` runs from the object that was asked about to the one that the fault holds up. */
export function obstacleIn(view: Report, way: readonly NodeId[], fault: Fault): Obstacle {
  const nodes = nodesById(view.nodes);
  const shownWay = way.flatMap((id) => nodes.get(id) ?? []);
  const last = shownWay.at(-1);
  const chains = last ? chainsOf(view, last.id) : [];
  const causeOf = (chain: Chain) => causesByMember(view.causes).get(chain.at(-1)?.node.id ?? '');
  const own = causesByMember(view.causes).get(fault.node.id);
  // In a narrow view, a cause outside it stands on the node where its chain leaves.
  const cause = own ?? (fault.cause && chains.map(causeOf).find((each) => each?.restricted && needsPerson(each)));
  const node = nodes.get(fault.node.id);
  const tail = (cause && chains.find((chain) => causeOf(chain) === cause)) ?? (last ? [{ node: last }] : []);
  const chain = [...shownWay.slice(0, -1).map((step) => ({ node: step })), ...tail];
  if (cause) return { id: causeId(cause), summary: cause.summary, chain, cause };
  if (!node) return { id: last?.id ?? '', summary: 'Something outside this view needs a person.', chain };
  const state = node.stuck ? 'is stuck' : node.state === 'failed' ? 'has failed' : `is ${node.state}`;
  const more = node.restricted || node.state === 'suspended' ? '' : `: ${node.message.replace(/\.$/, '')}`;
  return { id: node.id, summary: `${mention(node.id).text} ${state}${more}.`, chain };
}

/** What the sources in sight hold, and the revision's full name, web page and age. */
export function revisionIn(view: Report, isRevision: RevisionTest, all: Iterable<ReportNode>) {
  const sources = [...all].flatMap(({ id }) => nodesById(view.nodes).get(id) ?? []);
  const namesOf = (node: ReportNode) => [node.revision, node.originRevision, node.checkingRevision];
  const revision = [...sources, ...view.nodes].find((node) => namesOf(node).some(isRevision));
  const name = revision && namesOf(revision).find(isRevision);
  const page = sources.find(({ repositoryUrl }) => repositoryUrl)?.repositoryUrl;
  return {
    ...(name && { revision: name }),
    url: page && name && commitUrl(page, name),
    fetchedAt: sources.find((source) => namesOf(source).some(isRevision))?.fetchedAt,
    sources: sources.slice(0, MOST_LISTED).map(({ id, revision: held }) => ({ id, revision: held })),
  };
}

import { type Mention, say, type Sentence } from '../../base/sentence';
import { isHelmChart } from '../../flux/kinds/sources';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import type { ShownOutlook } from '../outlook-words';
import type { Cause, ReportNode } from '../report';
import { fullName } from '../words';

export const nameOf = (id: NodeId): Mention => ({ id, text: parseId(id).name });

const CONDITION: Partial<Record<ReportNode['state'], string>> = {
  failed: 'has failed',
  missing: 'does not exist',
  suspended: 'is suspended',
  terminating: 'is being deleted',
  unknown: 'cannot be seen by Holdup',
  progressing: 'is still in progress',
};

function summaryOf(node: ReportNode, outlook: ShownOutlook): Sentence {
  const name = fullName({ target: node });
  if (outlook === 'deadlock') return say`${name} is caught in a deadlock that reaches outside this view.`;
  if (node.state === 'blocked') return say`${name} is held up by something outside this view.`;
  return say`${name}, outside this view, ${CONDITION[node.state] ?? 'is not ready'}.`;
}

function adviceOn(node: ReportNode, outlook: ShownOutlook): Sentence {
  if (outlook === 'unconfirmed') return ['Nothing to do yet. Holdup cannot tell whether it will clear by itself.'];
  if (outlook === 'self-heals') return ['Nothing to do: it should clear by itself.'];
  if (outlook === 'deadlock')
    return say`Objects wait for one another in a loop, and ${nameOf(node.id)} is in it or waits for it. Review its dependencies with whoever runs the cluster.`;
  // These two may well be the viewer's own doing, so the advice must not send them away.
  if (node.state === 'missing')
    return say`Check the reference to ${nameOf(node.id)}. If it is right, ask whoever should provide it.`;
  if (isHelmChart(node) && node.state === 'failed')
    return ["Check the release's chart name and version. If they are right, ask whoever runs its repository."];
  if (node.state === 'blocked')
    return ['The cause is not in anything shown here, and it will not clear by itself: ask whoever runs the cluster.'];
  return say`It will not clear by itself: ask whoever runs ${node.namespace ? `namespace ${node.namespace}` : 'the cluster'}.`;
}

/** All that is said of a cause at or behind a node that the viewer cannot read. It is written from state and outlook alone. */
export const outsideParts = (node: ReportNode, outlook: ShownOutlook): Cause['parts'] => ({
  summary: summaryOf(node, outlook),
  evidence: [],
  fix: [{ text: adviceOn(node, outlook) }],
});

import { say, type Sentence } from '../../base/sentence';
import { withContext } from '../../kube/kubectl';
import { idWithinSpoke, spokeSuffix, suffixOfId } from '../../kube/spoke-id';
import type { NodeId } from '../../kube/ref';
import type { NodeDetail } from '../../report/node-detail';
import { byRank, type Cause, causeId, causeText, type FixStep } from '../../report/report';
import { type AnalysedSpoke, idInHub } from './spoke';

export const spokeOf = (spokes: readonly AnalysedSpoke[], id: NodeId): AnalysedSpoke | undefined =>
  spokes.find(({ context }) => spokeSuffix(context) === suffixOfId(id));

export const sentenceInHub = (spoke: AnalysedSpoke, sentence: Sentence): Sentence =>
  sentence.map((part) => (typeof part === 'string' ? part : { ...part, id: idInHub(spoke, part.id) }));

function stepInHub(spoke: AnalysedSpoke, step: FixStep): FixStep {
  const { text, command, names } = step;
  const actsOnHub = spoke.lent.has(names?.[0] ?? '');
  return {
    ...step,
    text: sentenceInHub(spoke, text),
    ...(command && !actsOnHub && { command: withContext(command, spoke.context) }),
    ...(names && { names: names.map((id) => idInHub(spoke, id)) }),
  };
}

function inSpokesWords(spoke: AnalysedSpoke, own: Cause, { parts, outlook, unconfirmed, next }: Cause): Cause {
  const { nodes, blocks, atRisk, since } = own;
  const isApplier = spoke.lent.has(causeId(own));
  const summary = sentenceInHub(spoke, parts.summary);
  const words = causeText({
    summary: isApplier ? summary : say`In cluster ${spoke.context}: ${summary}`,
    evidence: parts.evidence.map(({ source, about, text }) => ({
      source,
      about: idInHub(spoke, about),
      text: sentenceInHub(spoke, text),
    })),
    fix: parts.fix.map((step) => stepInHub(spoke, step)),
  });
  return {
    nodes,
    ...words,
    outlook,
    ...(unconfirmed && { unconfirmed }),
    blocks,
    atRisk,
    ...(since && { since }),
    ...(next && { next }),
  };
}

/** A cause in a spoke gets the words of that spoke's analysis. So does a release whose Pods there did not come up. */
export function withSpokesWords(causes: readonly Cause[], spokes: readonly AnalysedSpoke[]): readonly Cause[] {
  if (spokes.length === 0) return causes;
  const worded = causes.map((cause) => {
    const id = causeId(cause);
    const spoke = spokeOf(spokes, id) ?? spokes.find(({ appliers }) => appliers.some((applier) => applier.id === id));
    const isTold = !spoke?.lent.has(id) || !!spoke.analysis?.graph.find(id)?.attempt?.remedy;
    const there = isTold && spoke?.analysis?.report.causes.find(({ nodes }) => nodes.includes(idWithinSpoke(id)));
    return spoke && there ? inSpokesWords(spoke, cause, there) : cause;
  });
  return worded.sort(byRank);
}

export function detailInSpoke(spokes: readonly AnalysedSpoke[], id: NodeId): NodeDetail | undefined {
  const detail = spokeOf(spokes, id)?.analysis?.detail(idWithinSpoke(id));
  if (!detail) return undefined;
  return {
    id,
    conditions: detail.conditions,
    events: detail.events,
    inventory: [],
    expressions: [],
    manifest: detail.manifest,
  };
}

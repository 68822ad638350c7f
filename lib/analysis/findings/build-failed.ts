import { say } from '../../base/sentence';
import { doesNotBuild } from '../../flux/messages/build-errors';
import { diagnose } from '../../flux/messages/diagnosis';
import { fullName } from '../../report/words';
import { failingNodes, type FindingRule } from './rule';

export const buildFailed: FindingRule = (graph) =>
  failingNodes(graph).flatMap((node) => {
    const { why } = node.status;
    if (why.is !== 'failure' || !doesNotBuild(why.failure.message)) return [];
    const { fault, advice } = diagnose(node.flux, why.failure, (kind) => graph.index.isNamespaced(kind));
    return {
      code: 'build-failed',
      severity: 'error',
      parties: [node],
      message: say`${fullName(node)} ${fault}.`,
      fix: [{ text: advice }],
    };
  });

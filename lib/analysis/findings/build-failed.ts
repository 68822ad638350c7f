import { diagnose } from '../causes/diagnose';
import { say } from '../../report/sentence';
import { fullName } from '../../report/words';
import type { Rule } from './rule';

const DOES_NOT_BUILD = /^kustomization path not found|kustomize build failed|failed to decode Kubernetes YAML/;

export const buildFailed: Rule = (draft) =>
  draft.fluxVertices
    .filter(({ progress }) => progress?.failure)
    .flatMap((vertex) => {
      const { why } = vertex.verdict;
      if (why.is !== 'failure' || !DOES_NOT_BUILD.test(why.failure.message)) return [];
      const { fault, advice } = diagnose(draft, vertex, why.failure);
      return {
        code: 'build-failed',
        severity: 'error',
        parties: [vertex],
        message: say`${fullName(vertex)} ${fault}.`,
        fix: [{ text: advice }],
      };
    });

import type { NodeId } from '../../kube/ref';
import type { FixStep } from '../report';
import type { Sentence } from '../../base/sentence';

export const mentionedIn = (sentence: Sentence): NodeId[] =>
  sentence.flatMap((part) => (typeof part === 'string' ? [] : part.id));

export const namedInSteps = (steps: readonly FixStep[]): NodeId[] =>
  steps.flatMap((step) => [...mentionedIn(step.text), ...(step.names ?? [])]);

import { withContext } from '../../kube/kubectl';
import { type Cause, causeText, type Finding, findingText, type FixStep } from '../../report/report';

// A command without --context runs against the reader's current context, which may be another cluster.

const stepsIn = (context: string, steps: readonly FixStep[]) =>
  steps.map((step) => (step.command ? { ...step, command: withContext(step.command, context) } : step));

export const causesInContext = (context: string | undefined, causes: readonly Cause[]): readonly Cause[] =>
  context
    ? causes.map((cause) => ({ ...cause, ...causeText({ ...cause.parts, fix: stepsIn(context, cause.parts.fix) }) }))
    : causes;

export const findingsInContext = (context: string | undefined, findings: readonly Finding[]): readonly Finding[] =>
  context
    ? findings.map((finding) => ({
        ...finding,
        ...findingText({ ...finding.parts, fix: stepsIn(context, finding.parts.fix) }),
      }))
    : findings;

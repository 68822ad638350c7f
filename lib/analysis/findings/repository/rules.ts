import { quote, say } from '../../../base/sentence';
import type { NodeId } from '../../../kube/ref';
import { type Finding, findingText } from '../../../report/report';
import { buildFailed } from './build-failed';
import type { BuildRecord, Strictness } from './build-record';
import { orderBypassed } from './order-bypassed';
import { unsetVariable } from './unset-variable';
import { unsubstitutedVariable } from './unsubstituted-variable';

interface Substitution {
  readonly strictness: Strictness;
  /** What may add variables to a Kustomization as it is admitted. */
  readonly mutator?: NodeId;
}

function inDoubt(finding: Finding, mutator: NodeId): Finding {
  const message = say`${finding.parts.message} This may be a false alarm if ${quote(mutator, mutator)} adds variables at admission.`;
  return {
    ...finding,
    code: 'unsubstituted-variable',
    severity: 'info',
    ...findingText({ ...finding.parts, message }),
  };
}

/** The findings that take a checkout's files to see. */
export function repositoryFindings(records: readonly BuildRecord[], { strictness, mutator }: Substitution): Finding[] {
  const byId = new Map(records.map((record) => [record.id, record]));
  const ofVariables = [...unsubstitutedVariable(byId), ...unsetVariable(byId, strictness)];
  return [
    ...buildFailed(byId),
    ...orderBypassed(byId),
    ...ofVariables.map((finding) => (mutator ? inDoubt(finding, mutator) : finding)),
  ];
}

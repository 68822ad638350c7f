import type { Failure } from '../../../flux/failure';
import { SOURCE_GROUP } from '../../../flux/kinds';
import type { Draft } from '../../tracers/graph-builder';
import type { FluxVertex } from '../../graph/graph';
import { say } from '../../../report/sentence';
import { APPLY_RULES } from './apply-rules';
import { BUILD_RULES } from './build-rules';
import { releaseRule } from './release-rules';
import { gist, type Diagnosis } from './rule';
import { SOURCE_RULES } from './source-rules';

const APPLIER_RULES = [...BUILD_RULES, ...APPLY_RULES, releaseRule];

/** The first rule that knows the error words it. */
export function diagnose(draft: Draft, vertex: FluxVertex, failure: Failure): Diagnosis {
  for (const rule of vertex.target.group === SOURCE_GROUP ? SOURCE_RULES : APPLIER_RULES) {
    const diagnosis = rule(vertex, failure, draft);
    if (diagnosis) return diagnosis;
  }
  return {
    fault: say`${vertex.target.kind === 'Kustomization' ? 'cannot apply' : 'has failed'}: ${gist(vertex, failure.message || failure.reason)}`,
    advice: say`Correct what the error names, and commit.`,
  };
}

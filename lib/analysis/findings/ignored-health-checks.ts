import { say } from '../../base/sentence';
import { fullName } from '../../report/words';
import { paste } from '../words/explanation';
import type { FindingRule } from './rule';

export const ignoredHealthChecks: FindingRule = ({ fluxNodes }) =>
  fluxNodes
    .filter(({ flux }) => flux.rules.applies?.readsHealthChecks && flux.waits && flux.healthChecks.length)
    .map((node) => ({
      code: 'ignored-health-checks',
      severity: 'warning',
      parties: [node],
      message: say`${fullName(node)} has wait: true, so Flux ignores its healthChecks and checks only what it applies.`,
      fix: [paste(say`Remove the healthChecks or, to have them checked instead:`, 'spec:\n  wait: false', node)],
    }));

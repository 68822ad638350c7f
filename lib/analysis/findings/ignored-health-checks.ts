import { paste } from '../causes/explanation';
import { say } from '../../report/sentence';
import { fullName } from '../../report/words';
import type { Rule } from './rule';

export const ignoredHealthChecks: Rule = ({ fluxVertices }) =>
  fluxVertices
    .filter(({ known: { flux } }) => flux.kind === 'Kustomization' && flux.waits && flux.healthChecks.length)
    .map((vertex) => ({
      code: 'ignored-health-checks',
      severity: 'warning',
      parties: [vertex],
      message: say`${fullName(vertex)} has wait: true, so Flux ignores its healthChecks and checks only what it applies.`,
      fix: [paste(say`Remove the healthChecks or, to have them checked instead:`, 'spec:\n  wait: false', vertex)],
    }));

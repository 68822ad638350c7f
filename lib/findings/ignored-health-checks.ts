import { paste } from '../graph/explain/explanation';
import { say } from '../graph/sentence';
import { fullName } from '../graph/words';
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

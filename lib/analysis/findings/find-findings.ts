import { findingLocation } from '../../flux/repository-facts';
import type { Draft } from '../tracers/graph-builder';
import type { Root } from '../causes/root-causes';
import { compareText } from '../../base/collections';
import { findingText, SEVERITIES, type Finding } from '../../report/report';
import { buildFailed } from './build-failed';
import { cycle } from './cycle';
import { danglingDependency } from './dangling-dependency';
import { ignoredHealthChecks } from './ignored-health-checks';
import { missingCrd } from './missing-crd';
import { multipleOwners } from './multiple-owners';
import { orderBypassed } from './order-bypassed';
import { removedApi } from './removed-api';
import type { Rule } from './rule';
import { staleSource } from './stale-source';
import { undeclaredDependency } from './undeclared-dependency';
import { ungatedDependency } from './ungated-dependency';
import { unsubstitutedVariable } from './unsubstituted-variable';
import { vacuousHealthCheck } from './vacuous-health-check';

const RULES: readonly Rule[] = [
  cycle,
  danglingDependency,
  vacuousHealthCheck,
  ignoredHealthChecks,
  ungatedDependency,
  missingCrd,
  undeclaredDependency,
  orderBypassed,
  multipleOwners,
  staleSource,
  unsubstitutedVariable,
  buildFailed,
  removedApi,
];

const subjectOf = ({ code, nodes }: Finding) => `${code} ${nodes[0]}`;

const byGravity = (a: Finding, b: Finding) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  compareText(subjectOf(a), subjectOf(b)) ||
  compareText(a.message, b.message);

/** A bypassed order shows as other faults too, whose own advice the user has already followed. */
function withFixOfBypass(finding: Finding, bypasses: readonly Finding[]): Finding {
  const { code, nodes, parts } = finding;
  const bypass = bypasses.find((each) =>
    code === 'missing-crd'
      ? each.nodes[0] === nodes[0]
      : code === 'multiple-owners' && nodes.every((id) => each.nodes.includes(id)),
  );
  return bypass ? { ...finding, ...findingText({ message: parts.message, fix: bypass.parts.fix }) } : finding;
}

/** `given` were found elsewhere, with more to go on, and replace those of the same code on the same node. */
export function findFindings(draft: Draft, roots: readonly Root[], given: readonly Finding[]): Finding[] {
  const own = RULES.flatMap((rule) => rule(draft, roots)).map(({ code, severity, parties, message, fix }): Finding => {
    const nodes = [...new Set(parties.map(({ id }) => id))];
    const location = findingLocation(draft.repository, nodes[0] ?? '', code);
    return { code, severity, nodes, ...findingText({ message, fix }), ...(location && { location }) };
  });
  const covered = new Set(given.map(subjectOf));
  const all = [...given, ...own.filter((finding) => !covered.has(subjectOf(finding)))];
  const bypasses = all.filter(({ code }) => code === 'order-bypassed');
  return all.map((finding) => withFixOfBypass(finding, bypasses)).sort(byGravity);
}

import { compareText } from '../../base/collections';
import { findingLocation } from '../../flux/repository-facts';
import { type Finding, findingText, SEVERITIES } from '../../report/report';
import type { ResolvedGraph } from '../graph/graph';
import type { RootCause } from '../states/roots';
import { buildFailed } from './build-failed';
import { cycle } from './cycle';
import { danglingDependency } from './dangling-dependency';
import { ignoredHealthChecks } from './ignored-health-checks';
import { missingCrd } from './missing-crd';
import { multipleOwners } from './multiple-owners';
import { orderBypassed } from './order-bypassed';
import { removedApi } from './removed-api';
import { unsubstitutedVariable } from './unsubstituted-variable';
import type { FindingRule } from './rule';
import { staleSource } from './stale-source';
import { undeclaredDependency } from './undeclared-dependency';
import { ungatedDependency } from './ungated-dependency';
import { vacuousHealthCheck } from './vacuous-health-check';

const RULES: readonly FindingRule[] = [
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

/** Stage 7: the faults of wiring. `given` were found elsewhere, with more to go on, and replace those of the same code on the same node. */
export function findFindings(graph: ResolvedGraph, roots: readonly RootCause[], given: readonly Finding[]): Finding[] {
  const own = RULES.flatMap((rule) => rule(graph, roots)).map(({ code, severity, parties, message, fix }): Finding => {
    const nodes = [...new Set(parties.map(({ id }) => id))];
    const location = findingLocation(graph.repository, nodes[0] ?? '', code);
    return { code, severity, nodes, ...findingText({ message, fix }), ...(location && { location }) };
  });
  const covered = new Set(given.map(subjectOf));
  const all = [...given, ...own.filter((finding) => !covered.has(subjectOf(finding)))];
  const bypasses = all.filter(({ code }) => code === 'order-bypassed');
  return all.map((finding) => withFixOfBypass(finding, bypasses)).sort(byGravity);
}

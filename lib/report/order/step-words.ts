import { parseId } from '../../flux/parse-id';
import type { EdgeType } from '../report';
import type { Step } from './order';

const LEADS_TO: Readonly<Record<EdgeType, string>> = {
  dependsOn: 'is a dependency of',
  source: 'is the source of',
  healthCheck: 'is health-checked by',
  input: 'is an input of',
  appliedBy: 'applies',
  needs: 'is needed by',
};

/** The words between a step and the next: "infra is a dependency of apps". Empty for the last. */
export function stepWords({ inside = [] }: Step, next?: Step): string {
  if (!next?.via) return '';
  const leads = LEADS_TO[next.via.from === next.id ? next.via.type : 'appliedBy'];
  const [first] = inside;
  if (!first) return leads;
  const { kind, name } = parseId(first);
  return `waits for ${kind} ${name}${inside.length > 1 ? ` and ${inside.length - 1} more` : ''}, and ${leads}`;
}

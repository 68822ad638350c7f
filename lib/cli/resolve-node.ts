import { distance } from 'fastest-levenshtein';
import { UserError } from '../common/user-error';
import { findNodes } from '../report/find-node';
import type { Report, ReportNode } from '../report/report';
import { unreadKinds } from './unread-kinds';

const MOST_LISTED = 10;

/** The one node that a person means, or an error that says which they might have meant. */
export function resolveNode(report: Report, typed: string, namespaces: readonly string[]): ReportNode {
  const found = new Set(
    namespaces.length > 0
      ? namespaces.flatMap((namespace) => findNodes(report, typed, namespace))
      : findNodes(report, typed),
  );
  const [first] = found;
  if (first && found.size === 1) return first;
  if (first)
    throw new UserError(`"${typed}" could be any of ${found.size} objects. Name one in full:`, listed([...found]));

  const where = namespaces.length > 0 ? ` in ${namespaces.join(' or ')}` : '';
  const unread = unreadKinds(report);
  const near = nearMisses(report, typed);
  throw new UserError(
    `Found no object "${typed}"${where}.${unread && ` These kinds could not be read: ${unread}.`}`,
    near.length > 0 ? `Did you mean:\n${listed(near)}` : undefined,
  );
}

function nearMisses({ nodes }: Report, typed: string): ReportNode[] {
  const name = (typed.split('/').at(-1) ?? '').toLowerCase();
  const allowed = Math.max(1, Math.ceil(name.length / 3));
  const scored = nodes.map((node) => ({
    node,
    off: Math.min(distance(name, node.name), name.length > 2 && node.name.includes(name) ? allowed : Infinity),
  }));
  const least = scored.reduce((best, { off }) => Math.min(best, off), allowed);
  return scored.filter(({ off }) => off === least).map(({ node }) => node);
}

function listed(nodes: readonly ReportNode[]): string {
  const more = nodes.length > MOST_LISTED ? [`and ${nodes.length - MOST_LISTED} more`] : [];
  return [...nodes.slice(0, MOST_LISTED).map((node) => node.id), ...more].map((line) => `  ${line}`).join('\n');
}

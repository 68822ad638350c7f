import { findNodes } from '@/lib/report/find-node';
import { STATES, type ReportNode } from '@/lib/report/report';

/**
 * The nodes whose id or message holds every word, best first: what the CLI would take the text for,
 * then by how well the name fits, then by state. With nothing typed, those that are not ready come first.
 */
export function searchNodes(nodes: readonly ReportNode[], typed: string): ReportNode[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const meant = new Set(words.length > 0 ? findNodes({ nodes }, typed.trim()) : []);

  function distance(node: ReportNode): number {
    if (meant.has(node)) return 0;
    const [id, name] = [node.id.toLowerCase(), node.name.toLowerCase()];
    if (words.every((word) => id.includes(word))) {
      if (words.some((word) => name.startsWith(word))) return 1;
      return words.some((word) => name.includes(word)) ? 2 : 3;
    }
    const everything = `${id} ${node.state} ${node.message.toLowerCase()}`;
    return words.every((word) => everything.includes(word)) ? 4 : Infinity;
  }

  return nodes
    .map((node) => ({ node, rank: distance(node) * STATES.length + STATES.indexOf(node.state) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ node }) => node);
}

import { formatCount } from '@/lib/base/format';
import { attentionOf } from '@/lib/report/attention';
import { nodesById } from '@/lib/report/chains';
import type { Report } from '@/lib/report/report';
import { noteOf } from '../../render/attention-words';
import type { Terminal } from '../terminal';
import { nodeLabel, stateLabel } from './looks';
import { printText } from './wrap';

const MOST_LISTED = 50;

export function printAttention(terminal: Terminal, report: Report): void {
  const all = attentionOf(report);
  if (!all.length) return;
  terminal.print(`\n${terminal.paint('bold', 'Needs attention, holds nothing up')}`);
  for (const node of all.slice(0, MOST_LISTED).flatMap(({ id }) => nodesById(report.nodes).get(id) ?? [])) {
    terminal.print(`   ${stateLabel(terminal, node.state)}  ${nodeLabel(terminal, node)}`);
    const note = noteOf(node);
    if (note) printText(terminal, 5, note);
  }
  if (all.length > MOST_LISTED) terminal.print(`   and ${formatCount(all.length - MOST_LISTED)} more: see --json.`);
}

import { groupBy } from '@/lib/base/collections';
import type { BlindSpot } from '@/lib/report/report';
import type { Terminal } from '../terminal';
import { printCode } from './print-cause';
import { printText } from './wrap';

export function printBlindSpots(terminal: Terminal, blindSpots: readonly BlindSpot[]): void {
  for (const [namespace, spots] of groupBy(blindSpots, (spot) => spot.namespace)) {
    const kinds = spots.map((spot) => spot.kind).join(', ');
    terminal.print();
    printText(
      terminal,
      0,
      `Could not read ${kinds}${namespace && ` in ${namespace}`}, so this answer may be incomplete.`,
      { style: 'yellow' },
    );
    printText(terminal, 2, namespace ? 'Grant there:' : 'Name the namespaces that you may read with -n, or grant:');
    for (const rule of new Set(spots.map((spot) => spot.rbacRule))) printCode(terminal, 4, rule);
  }
}

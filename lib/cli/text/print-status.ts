import { utc } from '@/lib/common/time';
import { longestChain } from '@/lib/report/chains';
import { digestOf } from '@/lib/report/digest';
import { counted } from '@/lib/base/format';
import { headlineOf } from '@/lib/render/headline';
import type { Report } from '@/lib/report/report';
import { countedStates } from '@/lib/report/state-counts';
import type { Reading } from '../command';
import type { Terminal } from '../terminal';
import { oneLine, stateLabel } from './looks';
import { printAttention } from './print-attention';
import { printBlindSpots } from './print-blind-spots';
import { printCause } from './print-cause';

const ORIGINS = { cluster: 'cluster', dump: 'dump', repository: 'checkout', recording: 'recording' };

/** Which cluster this is, and of when. */
export function printOrigin(terminal: Terminal, { name, observation }: Reading): void {
  const { origin } = observation.coverage;
  const hasTime = observation.now > 0 && origin !== 'repository';
  const when = hasTime ? ` as of ${utc(observation.now)}` : '';
  terminal.print(terminal.paint('dim', `${oneLine(name)} · ${ORIGINS[origin]}${when}`));
}

export function printStatus(terminal: Terminal, reading: Reading): void {
  const { report, observation } = reading;
  printOrigin(terminal, reading);
  const digest = digestOf(report);
  const { title, detail } = headlineOf(digest);
  terminal.print(`${terminal.paint('bold', `${oneLine(title)}.`)} ${oneLine(detail)}`);
  const counts = countedStates(digest.counts).map(({ state, count }) => stateLabel(terminal, state, count));
  if (counts.length > 0) terminal.print(counts.join('   '));

  report.causes.forEach((cause, index) => {
    const chain = longestChain(report, cause);
    const isChain = chain.length > 1 || chain[0]?.edge;
    printCause(terminal, cause, { rank: index + 1, chain: isChain ? chain : [], now: observation.now });
  });
  printAttention(terminal, report);
  printBlindSpots(terminal, report.blindSpots);
  printFindingsNote(terminal, report);
}

function printFindingsNote(terminal: Terminal, { findings }: Report): void {
  const errors = findings.filter((finding) => finding.severity === 'error').length;
  const warnings = findings.filter((finding) => finding.severity === 'warning').length;
  const parts = [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning')].filter(Boolean);
  if (parts.length === 0) return;
  terminal.print(
    `\n${terminal.paint(errors ? 'red' : 'yellow', `The wiring has ${parts.join(' and ')}`)}: see \`holdup check\`.`,
  );
}

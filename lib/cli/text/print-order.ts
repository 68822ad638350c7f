import type { NodeId } from '@/lib/kube/ref';
import { counted } from '@/lib/base/format';
import type { Order, Step } from '@/lib/report/order/order';
import { ANSWER_WORDS, OCCASION_WORDS, type Precedence } from '@/lib/report/order/precedence';
import { stepWords } from '@/lib/report/order/step-words';
import { plain } from '@/lib/base/sentence';
import type { Terminal } from '../terminal';
import { oneLine } from './looks';
import { printText } from './wrap';

function heading(terminal: Terminal, text: string): void {
  terminal.print();
  terminal.print(terminal.paint('bold', text));
}

function printSteps(terminal: Terminal, steps: readonly Step[]): void {
  steps.forEach((step, index) => {
    const words = oneLine(stepWords(step, steps[index + 1]));
    terminal.print(`  ${index > 0 ? '→' : ' '} ${oneLine(step.id)}${words && ` ${terminal.paint('dim', words)}`}`);
  });
}

export function printOrder(terminal: Terminal, { waves, longestChain, cycles, redundant, hubs }: Order): void {
  const line = (text: string) => terminal.print(`  ${oneLine(text)}`);
  const total = waves.reduce((sum, wave) => sum + wave.length, 0);
  if (total === 0) return terminal.print('There are no Flux objects to order.');
  terminal.print(terminal.paint('bold', `${counted(total, 'object')} in ${counted(waves.length, 'wave')}`));
  for (const members of cycles) {
    terminal.print();
    terminal.print(
      terminal.paint(['bold', 'red'], 'A cycle: these wait for one another, and nothing after them comes up'),
    );
    members.forEach(line);
  }
  waves.forEach((wave, index) => {
    heading(terminal, `Wave ${index + 1}`);
    wave.forEach(line);
  });
  if (longestChain.length > 1) heading(terminal, 'The longest chain');
  if (longestChain.length > 1) printSteps(terminal, longestChain);
  if (hubs.length > 0) heading(terminal, 'Most depended on');
  const width = String(hubs[0]?.dependents).length;
  for (const { id, dependents } of hubs) line(`${String(dependents).padStart(width)}  ${id}`);
  if (redundant.length > 0) heading(terminal, 'Redundant dependsOn entries');
  for (const { from, to, through } of redundant)
    line(`${from} names ${to}, which it already follows through ${through}`);
}

export function printPrecedence(terminal: Terminal, first: NodeId, second: NodeId, answer: Precedence): void {
  terminal.print(oneLine(`Does ${first} come before ${second}?`));
  for (const occasion of ['install', 'update'] as const) {
    const verdict = answer[occasion];
    heading(terminal, `${OCCASION_WORDS[occasion]}: ${ANSWER_WORDS[verdict.answer].toLowerCase()}`);
    printText(terminal, 2, plain(verdict.words));
    printSteps(terminal, verdict.steps);
    if (verdict.remedy) printText(terminal, 2, `What would guarantee it: ${plain(verdict.remedy)}`);
  }
}

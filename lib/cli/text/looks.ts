import { clean } from '@/lib/common/clean-text';
import { formatCount } from '@/lib/base/format';
import { OUTLOOK_TITLES, shownOutlook } from '@/lib/report/outlook-words';
import type { Cause, ReportNode, State } from '@/lib/report/report';
import type { Style, Terminal } from '../terminal';

const STATE_LOOKS: Record<State, { icon: string; style: Style }> = {
  failed: { icon: '✖', style: 'red' },
  missing: { icon: '∅', style: 'red' },
  blocked: { icon: '◼', style: 'yellow' },
  terminating: { icon: '⊘', style: 'magenta' },
  suspended: { icon: '‖', style: 'magenta' },
  unknown: { icon: '?', style: 'dim' },
  progressing: { icon: '◐', style: 'blue' },
  declared: { icon: '○', style: 'dim' },
  ready: { icon: '✔', style: 'green' },
};

export const stateLabel = ({ paint }: Terminal, state: State, count?: number): string =>
  paint(
    STATE_LOOKS[state].style,
    `${STATE_LOOKS[state].icon} ${count === undefined ? '' : `${formatCount(count)} `}${state}`,
  );

export const outlookLabel = ({ paint }: Terminal, cause: Cause): string =>
  paint(['bold', cause.outlook === 'self-heals' ? 'blue' : 'red'], OUTLOOK_TITLES[shownOutlook(cause)]);

/** On one line, whatever the name holds. */
export const oneLine = (text: string): string => clean(text).replace(/[\n\t]/g, ' ');

/** The node's id as `holdup why` takes it, with its name in bold. */
export function nodeLabel({ paint }: Terminal, { id, name }: ReportNode): string {
  const cut = id.endsWith(name) ? id.length - name.length : 0;
  return oneLine(id.slice(0, cut)) + paint('bold', oneLine(id.slice(cut)));
}

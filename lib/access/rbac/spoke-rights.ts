import { within } from '../../common/within';
import type { Rights } from '../../report/scope/rights';
import type { Questions } from './questions';
import type { Subject } from './subject';

/** A spoke that is slow to answer hides what lies in it, and holds up nothing else. */
const LONGEST_WAIT_MS = 1000;

/** A viewer's rights in one spoke, each kind under the suffix that ids have there. None when it cannot be asked. */
export async function spokeRights(subject: Subject, questions: Questions, suffix: string): Promise<Rights> {
  const ask = async (): Promise<Rights> =>
    (await subject.mayListEverything()) ? { '*': 'everywhere' } : subject.rights(questions);
  const rights = await within(LONGEST_WAIT_MS, ask()).catch(() => undefined);
  return Object.fromEntries(Object.entries(rights ?? {}).map(([kind, where]) => [kind + suffix, where]));
}

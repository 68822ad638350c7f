import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from '../../inputs/repository/checkout/find-program';
import { typedDigest } from '../../report/rollouts/revision-test';
import type { RolloutQuestion } from '../../report/rollouts/rollout-status';

/** They travel in a URL. The newest come first, and one of those is what a source holds. */
const MOST_LATER = 250;
const MOST_EARLIER = 50;

const GIT_LIMITS = { maxBuffer: 1 << 26, timeout: 10_000 };

/** Empty when Git is not installed or hangs, this is no checkout, or it does not have the commit. */
async function git(...args: string[]): Promise<string[]> {
  const program = findProgram('git');
  if (!program) return [];
  const { stdout } = await promisify(execFile)(program, args, GIT_LIMITS).catch(() => ({ stdout: '' }));
  return stdout.split('\n').filter(Boolean);
}

/** What the checkout in the current folder knows of a commit or a tag. Nothing is fetched. */
export async function ancestryOf(revision: string): Promise<Pick<RolloutQuestion, 'containedIn' | 'precededBy'>> {
  const name = typedDigest(revision) ?? `refs/tags/${revision}`;
  const [commit] = await git('rev-parse', '--verify', '--quiet', `${name}^{commit}`);
  if (!commit) return {};
  const [later, earlier] = await Promise.all([
    git('rev-list', '--all', '--ancestry-path', `--max-count=${MOST_LATER}`, `^${commit}`),
    git('rev-list', '--skip=1', `--max-count=${MOST_EARLIER}`, commit),
  ]);
  const short = (sha: string) => sha.slice(0, 12);
  return { containedIn: [commit, ...later].map(short), precededBy: earlier.map(short) };
}

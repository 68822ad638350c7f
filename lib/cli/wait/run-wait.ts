import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../base/duration';
import { UserError } from '../../common/user-error';
import { isMovingName } from '../../report/rollouts/revision-test';
import type { RolloutQuestion } from '../../report/rollouts/rollout-status';
import type { ExitCode } from '../command';
import { ServerAway } from '../remote/server-client';
import type { RemoteValues } from '../remote/settings';
import type { Terminal } from '../terminal';
import { ancestryOf } from './git-ancestry';
import { printOutcome } from './print-outcome';
import { ProgressDisplay, progressLine } from './progress';
import { Referee, type WaitResult } from './referee';
import { openRolloutSource, type RolloutSource } from './rollout-source';

const POLL_MS = SECOND;
const GIT_MS = 5 * SECOND;
const EXIT_CODES: Record<WaitResult, ExitCode> = { live: 0, 'needs-action': 1, unknown: 2, timeout: 2 };

type WaitValues = RemoteValues & Pick<RolloutQuestion, 'revision' | 'objects'> & { timeout: number; json: boolean };

/** A current answer, or why there is none. Only an outage after a first answer is sat out. */
async function look(source: RolloutSource, question: RolloutQuestion, isFirst: boolean) {
  try {
    const { rollout, connection, refusal, clock, cluster, origin } = await source.ask(question);
    const problem = refusal ?? connection.problem;
    if (problem && (refusal?.status === 403 || (isFirst && !rollout)))
      throw new UserError(problem.message, problem.hint);
    const isFixed = connection.state === 'fixed' || (origin === 'recording' && clock.speed === 0);
    if (rollout && connection.state !== 'stale') return { rollout, isFixed, now: Date.parse(clock.now) };
    return { outage: problem?.message ?? `Holdup has not read ${cluster} yet.` };
  } catch (error) {
    if (isFirst || !(error instanceof ServerAway)) throw error;
    return { outage: error.message };
  }
}

function refuseMovingName(revision: string): void {
  if (isMovingName([], revision))
    throw new UserError(
      `"${revision}" is a branch or a moving tag.`,
      'Name a commit, as in --revision "$(git rev-parse HEAD)".',
    );
}

/** Looks once, and prints where the rollout stands. */
export async function printRollout(values: Omit<WaitValues, 'timeout' | 'json'>, terminal: Terminal): Promise<void> {
  const { revision, objects, namespace } = values;
  refuseMovingName(revision);
  const question = { revision, objects, namespace: namespace[0], ...(await ancestryOf(revision)) };
  const source = await openRolloutSource(values, terminal);
  const { rollout, outage, now = 0 } = await look(source, question, true).finally(() => source.stop());
  if (!rollout) throw new UserError(outage);
  printOutcome(terminal, {
    result: new Referee().judge(rollout, 0, 'fixed') ?? 'unknown',
    rollout,
    outage,
    waitedMs: 0,
    now,
  });
}

export async function runWait(values: WaitValues, terminal: Terminal): Promise<ExitCode> {
  const { revision, objects, timeout, json } = values;
  refuseMovingName(revision);
  const started = Date.now();
  const source = await openRolloutSource(values, terminal);
  const [referee, progress] = [new Referee(), new ProgressDisplay(terminal, json)];
  let git = { askedAt: -Infinity, ancestry: {} };
  try {
    for (let isFirst = true; ; isFirst = false) {
      // Another step of the pipeline may fetch meanwhile.
      if (Date.now() - git.askedAt >= GIT_MS) git = { askedAt: Date.now(), ancestry: await ancestryOf(revision) };
      const question = { revision, objects, namespace: values.namespace[0], ...git.ancestry };
      const { rollout, outage, isFixed, now = Date.now() } = await look(source, question, isFirst);
      const waitedMs = Date.now() - started;
      const result = referee.judge(rollout, waitedMs, isFixed ? 'fixed' : waitedMs >= timeout ? 'timeout' : undefined);
      if (result) {
        progress.end();
        if (json)
          terminal.printJson({ result, waitedSeconds: Math.round(waitedMs / SECOND), problem: outage, ...rollout });
        else printOutcome(terminal, { result, rollout, outage, waitedMs, now });
        return EXIT_CODES[result];
      }
      progress.show(waitedMs, rollout ? progressLine(rollout, now) : (outage ?? ''));
      await sleep(POLL_MS);
    }
  } finally {
    await source.stop();
  }
}

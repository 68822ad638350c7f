import { describe, expect, it } from 'vitest';
import { Referee } from '@/lib/cli/wait/referee';
import { advance, EMPTY_LEDGER } from '@/lib/notify/ledger';
import { isPassingWait } from '@/lib/report/rollouts/normal-work';
import { rolloutOf } from '@/lib/report/rollouts/rollout';
import { scriptedHistory } from '../support/history';
import { sqliteStores } from '../support/stores';
import { readStoryRecording } from './recording';
import { replay } from './replay';

/** Commits are numbered in the order in which the source fetched them. */
function replayed(name) {
  const recording = readStoryRecording(name);
  const played = replay(recording);
  const last = played.at(-1);
  const answers = [...played, ...[5000, 10_000, 20_000].map((later) => ({ ...last, at: last.at + later }))];
  const fetched = ({ report }) => report.nodes.find(({ kind }) => kind === 'GitRepository')?.revision ?? [];
  return { answers, marks: recording.marks, commits: [...new Set(answers.flatMap(fetched))] };
}

function endOfWait(answers, revision, from) {
  const referee = new Referee();
  for (const { at, report } of answers.filter((answer) => answer.at >= from)) {
    const result = referee.judge(rolloutOf(report, { revision }), at, undefined);
    if (result) return result;
  }
}

function eventsOf(answers) {
  let ledger = EMPTY_LEDGER;
  return answers.flatMap(({ at, report }) => {
    const step = advance(ledger, report, at, 8000);
    ledger = step.ledger;
    return step.notices.map(({ event }) => event);
  });
}

async function incidentsOf({ answers, marks }) {
  const cluster = scriptedHistory(await sqliteStores.open());
  for (const { at, report } of answers) cluster.show((at - marks.start) / 1000, report);
  return (await (await cluster.past()).incidents(1e8)).incidents;
}

describe('beside real controllers', () => {
  it.each(['healthy-bootstrap', 'ordinary-commit'])('%s is normal work: no cause, message or row', async (name) => {
    const story = replayed(name);
    const { answers, commits, marks } = story;
    const listed = answers.flatMap(({ report }) => report.causes.filter((cause) => !isPassingWait(report, cause)));
    expect([listed.map(({ summary }) => summary), eventsOf(answers), await incidentsOf(story)]).toEqual([[], [], []]);
    expect(endOfWait(answers, commits.at(-1), marks.start)).toBe('live');
  });

  it.each([
    ['mistyped-image', 1],
    ['immutable-field', 1],
    ['workers-starved', 1],
    ['stateful-set-keeps-broken-pod', 1],
    ['failed-hook-job', 1],
    ['load-balancer-without-address', 1],
    ['suspended-dependency', undefined],
    ['helm-controller-down', undefined],
  ])('%s is one row, one message and one all-clear, and blames commit %s alone', async (name, bad) => {
    const story = replayed(name);
    const { answers, commits } = story;
    const blamed = answers.flatMap(({ report }) => report.causes.flatMap(({ commit }) => commit ?? []));
    const ranges = new Set(blamed.map((each) => `${commits.indexOf(each.lastGood)}>${commits.indexOf(each.firstBad)}`));
    expect([...ranges]).toEqual(bad ? [`0>${bad}`] : []);
    expect(eventsOf(answers)).toEqual(['opened', 'resolved']);
    expect(await incidentsOf(story)).toMatchObject([{ end: expect.any(String) }]);
  });

  it('a rollout does not turn live between the retries of a failed run', () => {
    const { answers, commits, marks } = replayed('source-controller-down');
    const states = answers
      .filter(({ at }) => at >= marks.shown)
      .map(({ report }) => rolloutOf(report, { revision: commits[0] }).state);
    expect(states.filter((state, index) => state !== states[index - 1])).toEqual(['held-up', 'on-its-way', 'live']);
  });

  it('the wait for a bad commit fails, and the wait for its fix sits out the old failure', () => {
    const { answers, commits, marks } = replayed('workers-starved');
    expect(endOfWait(answers, commits[1], marks.injected)).toBe('needs-action');
    expect(endOfWait(answers, commits[2], marks.repairing)).toBe('live');
  });
});

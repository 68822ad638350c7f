import { describe, expect, it } from 'vitest';
import { STORIES } from './all-stories';
import { missesOf, type Answer } from './judge';
import { BACKEND, FRONTEND } from './manifests';
import { readStoryRecording, recordedText } from './recording';
import { replay } from './replay';
import suspended from './stories/suspended-dependency';
import type { Truth } from './story';

describe('a story recorded beside real controllers', () => {
  it.each(STORIES)('%s', (name, story) => {
    const recording = readStoryRecording(name);
    const misses = missesOf(story, recording.marks, replay(recording));
    expect(misses.length, misses.join('\n')).toBe(0);
  });

  it('holds no Secret, and no address or folder of the machine that recorded it', () => {
    const local = /"apiVersion":"v1","kind":"Secret","metadata"|\b127\.\d+\.\d+\.\d+|localhost|holdup-live-/;
    expect(STORIES.flatMap(([name]) => local.exec(recordedText(name))?.map((hit) => [name, hit]) ?? [])).toEqual([]);
  });
});

describe('the judge', () => {
  const recording = readStoryRecording('suspended-dependency');
  const { marks } = recording;
  const answers = replay(recording);
  const [calm, alarmed] = [marks.injected, marks.repairing].map((mark = 0) => answers.findLast(({ at }) => at < mark)!);
  const saying = (index: number, { report }: Answer) => answers.with(index, { at: answers[index]!.at, report });
  const judged = (told: Answer[], truth: Truth = suspended.fault.truth) =>
    missesOf({ ...suspended, fault: { ...suspended.fault, truth } }, marks, told).join('\n');

  it('catches one false alarm, one false calm and a cause that outstays the fault', () => {
    expect(judged(saying(answers.indexOf(calm!), alarmed!))).toMatch(/^before any fault, 1 of .*false alarm/);
    expect(judged(saying(answers.indexOf(alarmed!), calm!))).toMatch(/^while the fault stands, 1 of .*false calm/);
    expect(judged(saying(answers.length - 1, alarmed!))).toMatch(/^at the end, .*still a cause/);
  });

  it('catches a wrong cause, and words that are left out', () => {
    expect(judged(answers, { cause: FRONTEND })).toMatch(/while the fault stands.*wrong cause/);
    expect(judged(answers, { cause: BACKEND, says: [/OOMKilled/] })).toMatch(/does not say \/OOMKilled\//);
  });
});

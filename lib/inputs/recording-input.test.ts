import path from 'node:path';
import pino from 'pino';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createAnalyser } from '../engine/analyser';
import { Session } from '../engine/session/session';
import { readRecording, shiftTimes } from './recording';
import { RecordingInput, REST_MS } from './recording-input';

const recording = readRecording(path.join(import.meta.dirname, '../../demo'));
const { marks } = recording;
const INCIDENT = [
  ['cert-manager', 'needs-action', 13],
  ['kafka', 'needs-action', 2],
  ['loki', 'self-heals', 3],
];

async function play(opening, speed) {
  const input = new RecordingInput(recording, opening, speed);
  const session = new Session(input, await createAnalyser({}), pino({ level: 'silent' }));
  const moments = [];
  const now = () => Date.parse(session.clock().now);
  const causes = () =>
    session.report().causes.map((cause) => [cause.nodes[0].split('/').at(-1), cause.outlook, cause.blocks.length]);
  session.subscribe(() => moments.push({ at: now(), causes: causes() }));
  await session.start();
  return { session, moments, now, causes };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the demo', () => {
  it('replays its past, then rests on the incident', async () => {
    const { session, moments, now, causes } = await play(marks.incident, 1);
    expect(moments[0].at).toBeLessThan(marks.bootstrap + 5000);
    expect(moments.filter(({ at }) => at < marks.healthy).length).toBeGreaterThan(50);

    await vi.advanceTimersByTimeAsync(REST_MS - 1000);
    expect([now(), session.clock().speed, causes()]).toEqual([marks.incident, 0, INCIDENT]);
    await vi.advanceTimersByTimeAsync(3000);
    expect([now() > marks.incident, session.clock().speed]).toEqual([true, 1]);
  });

  it('recovers and meets the same incident again, on a clock that never runs backwards', async () => {
    const { session, moments, now, causes } = await play(marks.incident, 10);
    while (now() <= marks.recovered || session.clock().speed > 0) await vi.advanceTimersByTimeAsync(1000);

    expect(causes()).toEqual(INCIDENT);
    const times = moments.map(({ at }) => at);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    const secondBadCommit = now() - (marks.incident - marks.badCommit);
    const between = moments.filter(({ at }) => at >= marks.recovered && at < secondBadCommit - 10_000);
    expect(between.flatMap((moment) => moment.causes)).toEqual([]);
    expect(Date.parse(session.report().causes[0].since)).toBeGreaterThan(secondBadCommit);
  });

  it('opens at any mark, and stays there at speed 0', async () => {
    const { now, causes } = await play(marks.recovered, 0);
    await vi.advanceTimersByTimeAsync(3_600_000);
    expect([now(), causes()]).toEqual([marks.recovered, []]);
  });
});

it('shifts every time in an object, and keeps its precision', () => {
  const object = { at: '2026-12-31T23:59:59Z', message: 'since 2026-01-01T00:00:00.123456Z' };
  expect(shiftTimes(object, 2000)).toEqual({
    at: '2027-01-01T00:00:01Z',
    message: 'since 2026-01-01T00:00:02.123456Z',
  });
});

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { KubeObject } from '../kube/object';

export const MARKS = ['bootstrap', 'healthy', 'badCommit', 'incident', 'fixCommit', 'recovered'] as const;
export type Mark = (typeof MARKS)[number];

export interface RecordedEvent {
  /** Milliseconds since the epoch. */
  readonly at: number;
  readonly type: 'ADDED' | 'MODIFIED' | 'DELETED';
  readonly object: KubeObject;
}

/** The watch events of a cluster, in order, and the moments of its story. */
export interface Recording {
  readonly events: readonly RecordedEvent[];
  readonly marks: Readonly<Record<Mark, number>>;
}

export function readRecording(folder: string): Recording {
  const lines = gunzipSync(readFileSync(path.join(folder, 'events.jsonl.gz')))
    .toString()
    .trimEnd()
    .split('\n');
  const marks = JSON.parse(readFileSync(path.join(folder, 'marks.json'), 'utf8')) as Record<Mark, string>;
  return {
    events: lines
      .map((line) => JSON.parse(line) as Omit<RecordedEvent, 'at'> & { at: string })
      .map((event) => ({ ...event, at: Date.parse(event.at) }))
      .sort((a, b) => a.at - b.at),
    marks: Object.fromEntries(MARKS.map((mark) => [mark, Date.parse(marks[mark])])) as Record<Mark, number>,
  };
}

const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/g;

/** The object as it would be had everything happened some whole seconds later. */
export function shiftTimes(object: KubeObject, milliseconds: number): KubeObject {
  if (milliseconds === 0) return object;
  const later = (time: string) => new Date(Date.parse(`${time}Z`) + milliseconds).toISOString().slice(0, time.length);
  return JSON.parse(JSON.stringify(object).replace(TIMESTAMP, later)) as KubeObject;
}

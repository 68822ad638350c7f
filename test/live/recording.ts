import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { RecordedEvent } from '@/lib/inputs/recording';
import { at } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import type { Marks } from './judge';

export interface StoryRecording {
  readonly marks: Marks;
  /** The built-in kinds that were watched. Every custom kind was too. */
  readonly kinds: readonly string[];
  readonly events: readonly RecordedEvent[];
}

const fileOf = (name: string) => path.join(import.meta.dirname, 'recordings', `${name}.json.gz`);

export const recordedText = (name: string) => gunzipSync(readFileSync(fileOf(name))).toString();

export const readStoryRecording = (name: string) => JSON.parse(recordedText(name)) as StoryRecording;

function withoutBulk(object: KubeObject): KubeObject {
  // The managers tell who suspended an object.
  const managedFields = at(object.spec, 'suspend') ? object.metadata.managedFields : undefined;
  return { ...object, metadata: { ...object.metadata, managedFields } };
}

/** `aliases` gives a cluster's name for each address and folder of this machine. */
export function writeStoryRecording(name: string, recording: StoryRecording, aliases: [string | RegExp, string][]) {
  const events = recording.events.map((event) => ({ ...event, object: withoutBulk(event.object) }));
  const json = JSON.stringify({ ...recording, events }, (key, value) =>
    key === 'openAPIV3Schema' ? undefined : value,
  );
  const portable = aliases.reduce((text, [local, alias]) => text.replaceAll(local, alias), json);
  writeFileSync(fileOf(name), gzipSync(portable, { level: 9 }));
}

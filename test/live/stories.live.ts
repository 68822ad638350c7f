import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { STORIES } from './all-stories';
import { startLiveCluster, type LiveCluster } from './cluster/live-cluster';
import { missesOf } from './judge';
import { play } from './play';
import { writeStoryRecording } from './recording';

let cluster: LiveCluster;
beforeAll(async () => void (cluster = await startLiveCluster()));
afterEach(() => cluster.reset());
afterAll(() => cluster?.stop());

it.each(STORIES)('%s', async (name, story) => {
  const { answers, failures, recording } = await play(cluster, story);
  if (process.env.RECORD) writeStoryRecording(name, recording, cluster.aliases);
  const misses = [...missesOf(story, recording.marks, answers), ...failures];
  expect(misses.length, misses.join('\n')).toBe(0);
});

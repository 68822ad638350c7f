import { expect, it } from 'vitest';
import { trim } from '@/lib/flux/trim';
import { applied, BROKEN, deployment, ks, live, NEXT_REVISION, running } from '@/test/support/objects';
import { onlyRanAgain } from './routine';

const rerun = (revision) => applied({ conditions: running('Detecting drift', revision).conditions });
const before = [ks('a'), ks('broken', {}, BROKEN), deployment('db')].map(trim);
const { graph } = live([], { objects: before });

it.each([
  ['a routine run begins', before.with(0, ks('a', {}, rerun())), true],
  ['a run for a new revision begins', before.with(0, ks('a', {}, rerun(NEXT_REVISION))), false],
  ['it fails', before.with(0, ks('a', {}, BROKEN)), false],
  ['its spec changes', before.with(0, ks('a', {}, applied(), { generation: 2 })), false],
  ['another takes its place', before.with(0, ks('b')), false],
  ['a failed one recovers', before.with(1, ks('broken')), false],
  ['a workload changes', before.with(2, deployment('db')), false],
  ['one is added', [...before, ks('b')], false],
  ['no object changes', [...before], true],
])('when %s, only-ran-again is as expected', (_, after, expected) => {
  expect(onlyRanAgain(graph, after)).toBe(expected);
});

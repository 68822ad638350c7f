import { analyse, type Analysis } from '@/lib/analysis/analyse';
import { FLUX_KINDS } from '@/lib/flux/kinds';
import { trim } from '@/lib/flux/trim';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import type { Coverage } from '@/lib/kube/coverage';
import { at, text } from '@/lib/kube/fields';
import { type GroupKind, kindKey } from '@/lib/kube/group-kind';
import type { KubeObject } from '@/lib/kube/object';
import { idOfObject } from '@/lib/kube/ref';
import type { Answer } from './judge';
import type { StoryRecording } from './recording';

/** Changes that come this close together are analysed together, as the dashboard does. */
const BATCH_MS = 10;

function coverageOf(
  builtIn: readonly string[],
  objects: readonly KubeObject[],
  wanted: readonly GroupKind[],
): Coverage {
  const custom = objects
    .filter(({ kind }) => kind === 'CustomResourceDefinition')
    .map(({ spec }) => kindKey({ group: text(at(spec, 'group')), kind: text(at(spec, 'names', 'kind')) }));
  const absent = [...FLUX_KINDS, ...wanted].map(kindKey).filter((key) => key !== 'Secret');
  const kinds = [
    ...absent.map((key) => [key, { status: 'not-served' }]),
    ...[...builtIn, ...custom].map((key) => [key, { status: 'read' }]),
  ];
  return { origin: 'cluster', kinds: Object.fromEntries(kinds) };
}

/** What the dashboard would say after each change of a recorded cluster, and each second between changes. */
export function replay({ marks, kinds, events }: StoryRecording): Answer[] {
  const cluster = new Map<string, KubeObject>();
  const answers: Answer[] = [];
  let coverage = coverageOf(kinds, [], []);
  let previous: Analysis | undefined;
  let next = 0;
  for (let now = marks.start; (answers.at(-1)?.at ?? 0) < marks.end || next < events.length;) {
    const first = next;
    for (let event = events[next]; event && event.at <= now; event = events[++next]) {
      const object = event.type === 'DELETED' ? undefined : trim(event.object);
      if (object) cluster.set(idOfObject(object), object);
      else cluster.delete(idOfObject(event.object));
    }
    const objects = [...cluster.values()];
    const covered = coverageOf(kinds, objects, previous?.wants.kinds ?? []);
    const coversMore = JSON.stringify(covered) !== JSON.stringify(coverage);
    if (coversMore) coverage = covered;
    if (!previous || next > first || coversMore || now >= (previous.recheckAt ?? Infinity)) {
      previous = analyse({ objects, coverage, now, evaluator: celEvaluator, previous });
    }
    answers.push({ at: now, report: previous.report });
    now = Math.min(now + 1000, (events[next]?.at ?? Infinity) + BATCH_MS);
  }
  return answers;
}

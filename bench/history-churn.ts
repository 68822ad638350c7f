import { coverageOfDump } from '@/lib/flux/dump-coverage';
import type { KubeObject } from '@/lib/kube/object';
import { idOfObject } from '@/lib/kube/ref';
import { trim } from '@/lib/flux/trim';
import { analyse } from '@/lib/analysis/analyse';
import type { Report, ReportNode } from '@/lib/report/report';
import { isoTime } from '@/lib/base/duration';
import { applyDelta, diffReports, type ReportDelta } from '@/lib/report/report-delta';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { failing, generateFleet } from './fleet';
import { revisionOf } from './fleet/parts';

export const CHANGE_EVERY_MS = 10_000;
export const COMMIT_EVERY_MS = 1_800_000;
const KINDS_OF_FAILURE = 12;
const WAVES = 10;

type Step = Omit<ReportDelta, 'observedAt'>;

/** A commit reaches a quarter of the Kustomizations. They wait, then work and turn ready in waves. */
function commit(takers: readonly ReportNode[], revision: string): Step[] {
  const moving = (node: ReportNode, activity: ReportNode['activity']): ReportNode => ({
    ...node,
    state: 'progressing',
    activity,
    availableRevision: revision,
  });
  const waves = Array.from({ length: WAVES }, (_, wave) => takers.filter((_node, index) => index % WAVES === wave));
  return [
    { nodes: takers.map((node) => moving(node, 'awaiting-retry')) },
    ...waves.flatMap((wave) => [
      { nodes: wave.map((node) => moving(node, 'working')) },
      { nodes: wave.map((node) => ({ ...node, revision })) },
    ]),
  ];
}

/**
 * A fleet's Reports from `from` to `to`, each with a change. Failures and recoveries come from the real analysis, once
 * each, and are then repeated: analysing every one would take a quarter of an hour.
 */
export function* churn(size: number, from: number, to: number): Generator<Report> {
  const objects = generateFleet({ size, now: from }).flatMap((object) => trim(object) ?? []);
  const coverage = coverageOfDump(objects);
  const reportOn = (these: readonly KubeObject[]) =>
    analyse({ objects: these, coverage, now: from, evaluator: celEvaluator }).report;
  const calm = reportOn(objects);
  const well = calm.nodes.filter(({ kind, state }) => kind === 'Kustomization' && state === 'ready');
  const failures = Array.from({ length: KINDS_OF_FAILURE }, (_, index): Step[] => {
    const victim = well[Math.floor(((index + 0.5) * well.length) / KINDS_OF_FAILURE)]?.id;
    const broken = reportOn(objects.map((object) => (idOfObject(object) === victim ? failing(object, from) : object)));
    return [diffReports(calm, broken) ?? {}, diffReports(broken, calm) ?? {}];
  });

  let report = calm;
  let steps: Step[] = [];
  let [commits, turn] = [0, 0];
  for (let at = from; at < to; at += CHANGE_EVERY_MS) {
    if (steps.length === 0 && at - from >= (commits + 1) * COMMIT_EVERY_MS)
      steps = commit(
        well.filter((_, index) => index % 4 === commits % 4),
        revisionOf(`commit ${commits++}`),
      );
    else if (steps.length === 0) steps = [...(failures[turn++ % KINDS_OF_FAILURE] ?? [])];
    yield (report = applyDelta(report, { ...steps.shift(), observedAt: isoTime(at) }));
  }
}

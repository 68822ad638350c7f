// Bundled and run in a process of its own by rows/analysis.ts, so that it is compiled as the server is.
import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { trim } from '@/lib/flux/trim';
import { analyse, type Analysis, type AnalysisInput } from '@/lib/analysis/analyse';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { at } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { failing, generateFleet } from './fleet';
import { median, repeat, timed } from './measure';

const json = JSON.stringify(generateFleet({ size: Number(process.argv[2]) }).flatMap((object) => trim(object) ?? []));
const known: KubeObject[] = JSON.parse(json);
const fixed = { coverage: coverageOfDump(known), now: observedAtOf(known), evaluator: celEvaluator };
let previous: Analysis | undefined;

/** The first half of the runs is a warm-up. */
async function medianOf(runs: number, inputOf: (run: number) => Pick<AnalysisInput, 'objects' | 'previous'>) {
  const times = await repeat(2 * runs, (run) => {
    const input = inputOf(run);
    return timed(() => (previous = analyse({ ...fixed, ...input })).report);
  });
  return median(times.slice(runs));
}

/** One object breaks and recovers in turn. */
function afterChange(isIt: (object: KubeObject) => boolean, broken: (object: KubeObject) => KubeObject) {
  const place = known.findLastIndex(isIt);
  const well = known[place] as KubeObject;
  return medianOf(100, (run) => ({ objects: known.with(place, run % 2 ? { ...well } : broken(well)), previous }));
}

const allNew = await medianOf(11, () => ({ objects: JSON.parse(json), previous }));
const allKnown = await medianOf(11, () => ({
  objects: known,
  previous: previous && { ...previous, carryover: undefined },
}));
const oneStatus = await afterChange(
  ({ kind, metadata }) => kind === 'Kustomization' && metadata.name === 'web',
  (object) => failing(object, fixed.now),
);
const oneWorkload = await afterChange(
  ({ kind, status }) => kind === 'Deployment' && !!at(status, 'availableReplicas'),
  (object) => ({ ...object, status: { observedGeneration: 1 } }),
);
console.log(JSON.stringify({ allNew, allKnown, oneStatus, oneWorkload, causes: previous?.report.causes }));

// Bundled and run in a process of its own by rows/analysis.ts, so that it is compiled as the server is.
import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { trim } from '@/lib/flux/trim';
import { analyse, type Analysis } from '@/lib/analysis/analyse';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import { generateFleet } from './fleet';
import { median, repeat, timed } from './measure';

const [WARM_UP, RUNS] = [10, 21];

const json = JSON.stringify(generateFleet({ size: Number(process.argv[2]) }).flatMap((object) => trim(object) ?? []));
const known = JSON.parse(json);
const fixed = { coverage: coverageOfDump(known), now: observedAtOf(known), evaluator: celEvaluator };
let previous: Analysis | undefined;

async function medianOf(objectsOf: () => typeof known) {
  const times = await repeat(WARM_UP + RUNS, () => {
    const objects = objectsOf();
    return timed(() => (previous = analyse({ ...fixed, objects, previous })).report);
  });
  return median(times.slice(WARM_UP));
}

const allNew = await medianOf(() => JSON.parse(json));
const allKnown = await medianOf(() => [...known]);
console.log(JSON.stringify({ allNew, allKnown, causes: previous?.report.causes }));

import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { trim } from '@/lib/flux/trim';
import { analyse } from '@/lib/analysis/analyse';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';

const CASES = path.join(import.meta.dirname, '../cases');

export const casePath = (name, file = 'cluster.yaml') => path.join(CASES, name, file);
export const caseNames = fs.readdirSync(CASES).filter((name) => fs.existsSync(casePath(name, 'expected.json')));
export const caseExpectation = (name) => JSON.parse(fs.readFileSync(casePath(name, 'expected.json'), 'utf8'));

/** As recorded, untrimmed. Each call gives a copy that a test may change. */
export const caseObjects = (name, file = 'cluster.yaml') => load(fs.readFileSync(casePath(name, file), 'utf8')).items;

/** Analyses objects as a dump of them would be. `more` overrides any input of the analysis. */
export const analyseObjects = (raw, more = {}) =>
  analyseTrimmed(
    raw.flatMap((object) => trim(object) ?? []),
    more,
  );

export function analyseTrimmed(objects, more = {}) {
  return analyse({
    objects,
    coverage: coverageOfDump(objects),
    now: observedAtOf(objects),
    evaluator: celEvaluator,
    ...more,
  });
}

export const caseReport = (name, file = 'cluster.yaml') => analyseObjects(caseObjects(name, file)).report;

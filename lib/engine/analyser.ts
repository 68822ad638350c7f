import { acceptFindings } from '@/lib/report/accept-findings';
import { analyse, type Analysis, type AnalysisInput } from '@/lib/analysis/analyse';
import { loadAccepted } from '@/lib/inputs/config-file';
import { celEvaluator } from '@/lib/inputs/cel-evaluator';
import type { Observation } from '@/lib/inputs/input';

export type Analyser = (
  observation: Observation,
  more?: Pick<AnalysisInput, 'previous' | 'carryover' | 'selected'>,
) => Analysis;

/** The analysis as the dashboard and every command run it. */
export async function createAnalyser(values: Parameters<typeof loadAccepted>[0]): Promise<Analyser> {
  const accepted = await loadAccepted(values);
  return (observation, more) => {
    const analysis = analyse({ ...observation, ...more, evaluator: celEvaluator });
    return accepted.length === 0 ? analysis : { ...analysis, report: acceptFindings(analysis.report, accepted) };
  };
}

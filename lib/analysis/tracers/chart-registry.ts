import { groupBy, perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import { reconcileCommand } from '../../flux/commands';
import type { Failure } from '../../flux/failure';
import { hasStatus } from '../../flux/flux-object';
import { isHelmChart } from '../../flux/kinds/sources';
import { isTransient } from '../../flux/messages/errors';
import { quoted } from '../../flux/messages/tidy';

import { pullErrorIn, type RegistryError } from '../../kube/images';
import { fullName } from '../../report/words';
import { blockingEdgesTo, type Graph, type GraphNode } from '../graph/graph';
import { GRACE } from '../index/grace-periods';
import { evidence, NOTHING_TO_DO, run } from '../words/explanation';
import type { Tracer } from './tracer';

const REFUSED = { fault: 'is refused by its registry', advice: 'Give it valid credentials' };

/** `charts`: how many different ones it takes, since a registry may answer a name that it does not know with a refusal. */
const ERRORS: Readonly<Record<RegistryError, { fault: string; advice: string; charts: number }>> = {
  login: { ...REFUSED, charts: 2 },
  'no-login': { ...REFUSED, charts: 3 },
  unreachable: {
    fault: 'cannot reach its registry',
    advice: 'Check its URL, and that the registry is up',
    charts: 1,
  },
  certificate: {
    fault: "does not accept its registry's certificate",
    advice: "Renew the registry's certificate, or add its CA with spec.certSecretRef",
    charts: 1,
  },
  'rate-limit': {
    fault: 'is over the rate limit of its registry',
    advice: 'Use credentials with a higher rate limit, or pull less often',
    charts: 1,
  },
};

interface FailedPull {
  readonly chart: GraphNode;
  readonly failure: Failure;
  readonly error: RegistryError;
}

interface Outage {
  readonly error: RegistryError;
  readonly pulls: readonly FailedPull[];
}

function failedPullOf({ index }: Graph, chart: GraphNode, failure = chart.error): FailedPull[] {
  const { flux } = chart;
  const source = flux && failure && isHelmChart(flux) ? index.sourceOf(flux) : undefined;
  if (!failure || !source || hasStatus(source)) return [];
  const error = pullErrorIn(failure.message);
  return error && error !== 'image' ? [{ chart, failure, error }] : [];
}

function isOutage({ error, pulls }: Outage): boolean {
  if (pulls.length < 2) return false;
  // A chart that was pulled before has a right name, and a failed login names no chart.
  if (pulls.some(({ chart, failure }) => chart.flux?.artifact || failure.reason === 'AuthenticationFailed'))
    return true;
  return new Set(pulls.map(({ chart }) => chart.flux?.spec.chart)).size >= ERRORS[error].charts;
}

const outageAmong = (pulls: readonly FailedPull[]): Outage | undefined =>
  [...groupBy(pulls, ({ error }) => error)]
    .map(([error, alike]) => ({ error, pulls: alike }))
    .filter(isOutage)
    .sort((a, b) => b.pulls.length - a.pulls.length)[0];

const outages = perObject((graph: Graph) => {
  const pulls = graph.activeFlux.filter(({ error }) => error).flatMap((node) => failedPullOf(graph, node));
  const byRepository = groupBy(pulls, ({ chart }) => chart.flux?.sources[0]?.id);
  return new Map([...byRepository].map(([id, own]) => [id, outageAmong(own)]));
});

const MOST_EXAMPLES = 3;

/** An OCI HelmRepository has no status, so its fault shows only as one error on several of its charts. */
export const chartRegistry: Tracer = {
  trace(node, graph) {
    const [pull] = failedPullOf(graph, node);
    const to = node.flux?.sources[0];
    if (!pull || !to || outages(graph).get(to.id)?.error !== pull.error) return undefined;
    const hold = { is: 'not-ready', reason: 'its charts cannot be pulled' } as const;
    return { behind: [{ to, type: 'source', hold }] };
  },

  status({ id }, { state }, graph) {
    const moments = (outages(graph).get(id)?.pulls ?? []).flatMap(({ failure }) => failure.at ?? []);
    const since = moments.length ? Math.min(...moments) : undefined;
    return state === 'ready' ? { state: 'failed', message: 'Its charts cannot be pulled', since } : undefined;
  },

  explain(node, graph) {
    const charts = blockingEdgesTo(node).map(({ from }) => from);
    const pulls = charts.flatMap((chart) => failedPullOf(graph, chart, chart.progress?.failure));
    const { fault, advice } = ERRORS[pulls[0]?.error ?? 'unreachable'];
    const mayPass = pulls.every(({ chart, failure }) => chart.flux?.artifact && isTransient(failure.message));
    const passesUntil = mayPass ? (node.status.since ?? 0) + GRACE.passing : 0;
    const passes = passesUntil > graph.now;
    const [first = node] = charts;
    return {
      summary: say`${fullName(node)} ${fault}, so several charts cannot be pulled.`,
      outlook: passes ? 'self-heals' : 'needs-action',
      evidence: pulls
        .slice(0, MOST_EXAMPLES)
        .map(({ chart, failure }) =>
          evidence('status', chart, say`${fullName(chart)}: ${quoted(chart, failure.message)}`),
        ),
      fix: passes
        ? [NOTHING_TO_DO, { text: say`Errors of this kind are usually temporary. If this one persists: ${advice}.` }]
        : [
            run(
              say`${advice}. Flux retries each chart by itself; to try one now:`,
              reconcileCommand(first.target),
              first,
            ),
          ],
      changesAt: [passesUntil],
    };
  },
};

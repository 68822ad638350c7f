import { groupBy, perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import { kubectl } from '../../kube/kubectl';
import { quoted } from '../../flux/messages/tidy';
import { podTroubles } from '../../kube/health/pods';
import {
  IMAGE_REGISTRY,
  type PullError,
  pullErrorIn,
  type RegistryError,
  registryOf,
  repositoryOf,
} from '../../kube/images';
import { refOf, type Target, targetOf } from '../../kube/ref';
import { fullName, shortName } from '../../report/words';
import type { Graph, GraphNode } from '../graph/graph';
import { evidence, run } from '../words/explanation';
import { resetSteps } from '../words/waiters';
import type { Tracer } from './tracer';
import { isUnhealthyWorkload } from './workloads';

/** An image that a workload cannot pull. */
interface Pull {
  readonly node: GraphNode;
  readonly pod: Target;
  readonly image: string;
  readonly error: PullError | undefined;
  readonly message: string;
  readonly source: 'pod' | 'event';
}

const LOGIN_ADVICE = 'Renew the pull secret or the credentials of the nodes, and check that these Pods are given them';

const WORDS: Readonly<Record<RegistryError, { readonly fault: string; readonly advice: string }>> = {
  unreachable: {
    fault: 'cannot be reached',
    advice: 'Check that its name is right, that it is up, and that the nodes can resolve and reach it',
  },
  certificate: {
    fault: 'has a certificate that the nodes do not trust',
    advice: 'Renew its certificate, or make the nodes trust the CA that issued it',
  },
  'rate-limit': {
    fault: 'is limiting the rate of pulls',
    advice: 'Use credentials with a higher rate limit, or pull through a mirror',
  },
  login: { fault: 'refuses the login', advice: LOGIN_ADVICE },
  'no-login': { fault: 'refuses pulls without a valid login', advice: LOGIN_ADVICE },
};

function pullsOf(graph: Graph, node: GraphNode): Pull[] {
  const { indexed } = node;
  if (!indexed || !isUnhealthyWorkload(graph, indexed)) return [];
  const pods = graph.index.podsOf(indexed).map(({ object }) => object);
  return podTroubles(indexed.object, pods)
    .filter(({ is }) => is === 'image-pull')
    .map(({ pod: object, image, reason, message }): Pull => {
      const { namespace, name, ...kind } = refOf(object);
      const pull = { node, pod: targetOf(kind, namespace, name), image };
      const error = reason === 'InvalidImageName' || reason === 'ErrImageNeverPull' ? 'image' : pullErrorIn(message);
      // Before Kubernetes 1.32, only the Events keep the error through a back-off.
      const event = graph.index
        .eventsOf(pull.pod.id)
        .find((each) => !error && each.message.includes(`"${image}"`) && pullErrorIn(each.message));
      return event
        ? { ...pull, error: pullErrorIn(event.message), message: event.message, source: 'event' }
        : { ...pull, error, message, source: 'pod' };
    });
}

const distinct = (pulls: readonly Pull[], key: (pull: Pull) => unknown) => new Set(pulls.map(key)).size;

/** A registry may answer a name that it does not know with a refusal, so that takes more than one image to show. */
function isOutage(error: RegistryError, pulls: readonly Pull[]): boolean {
  if (distinct(pulls, ({ node }) => node) < 2) return false;
  const repositories = distinct(pulls, ({ image }) => repositoryOf(image));
  if (error === 'no-login') return repositories >= 3;
  return error !== 'login' || repositories >= 2 || distinct(pulls, ({ node }) => node.owner) >= 3;
}

interface Outage {
  readonly error: RegistryError;
  readonly pulls: readonly Pull[];
}

function outageAmong(pulls: readonly Pull[]): Outage | undefined {
  return (Object.keys(WORDS) as RegistryError[])
    .map((error) => ({ error, pulls: pulls.filter((pull) => pull.error === error) }))
    .filter((outage) => isOutage(outage.error, outage.pulls))
    .sort((a, b) => b.pulls.length - a.pulls.length)[0];
}

const pullsByRegistry = (graph: Graph) =>
  groupBy(
    graph.active.flatMap((node) => pullsOf(graph, node)),
    ({ image }) => registryOf(image),
  );

const surveys = perObject(
  (graph: Graph) =>
    new Map(
      [...pullsByRegistry(graph)].map(([host, pulls]) => [
        host,
        { outage: outageAmong(pulls), answers: pulls.some(({ error }) => error === 'image') },
      ]),
    ),
);

/** A pull whose error was not read fails for the same reason only where no pull at all can succeed. */
function isPartOfOutage(graph: Graph, { image, error }: Pull): boolean {
  const { outage, answers } = surveys(graph).get(registryOf(image)) ?? {};
  if (!outage || error) return !!outage && outage.error === error;
  return !answers && (outage.error === 'unreachable' || outage.error === 'certificate');
}

const outageAt = (graph: Graph, { target }: GraphNode) => surveys(graph).get(target.name)?.outage;

const MOST_EXAMPLES = 3;

/** Workloads that fail to pull from one registry, with one error that is not their image's, lead to that registry. */
export const registry: Tracer = {
  trace(node, graph) {
    const pulls = pullsOf(graph, node);

    // A wrong image stays wrong when the registry is back.
    if (!pulls.length || pulls.some(({ error }) => error === 'image')) return undefined;
    const hold = { is: 'not-ready', reason: 'its image cannot be pulled from there' } as const;
    const hosts = new Set(pulls.filter((pull) => isPartOfOutage(graph, pull)).map(({ image }) => registryOf(image)));
    return { behind: [...hosts].map((host) => ({ to: targetOf(IMAGE_REGISTRY, '', host), hold })) };
  },

  status: () => ({ state: 'failed', message: 'Images cannot be pulled from it' }),

  explain(node, graph) {
    const { error, pulls } = outageAt(graph, node) ?? { error: 'unreachable', pulls: [] };
    const examples = [...new Map(pulls.map((pull) => [pull.node, pull])).values()].slice(0, MOST_EXAMPLES);
    const [first] = examples;
    const { fault, advice } = WORDS[error];
    return {
      summary: say`Registry ${shortName(node)} ${fault}, so several workloads cannot pull their images.`,
      outlook: 'needs-action',
      evidence: examples.map(({ node: workload, source, message }) =>
        evidence(source, workload, say`${fullName(workload)}: ${quoted(workload, message)}`),
      ),
      fix: [
        first
          ? run(say`${advice}. To see the error:`, kubectl('describe', first.pod), first.pod)
          : { text: say`${advice}.` },
        ...resetSteps(node),
      ],
    };
  },
};

import { compareText } from '../../base/collections';
import { parseId } from '../../flux/parse-id';
import { type GroupKind, kindKey } from '../../kube/group-kind';
import type { Rights } from '../../report/scope/rights';
import { Answers } from './answers';
import type { Questions } from './questions';
import type { ListRequest } from './reviewer';

/** One identity on one cluster. Its promises reject when RBAC cannot be asked. */
export interface Subject {
  mayListEverything(): boolean | Promise<boolean>;
  rights(questions: Questions): Promise<Rights>;
  hasGrant(): boolean;
}

const EVIDENCE = ['Pod', 'Event'].map(parseId);
const WORKLOADS = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'Job.batch'].map(parseId);
const MOST_DENIAL_MS = 300_000;
/** Denials are most of the answers, so on a large cluster they are kept longer: about five reviews a second. */
const DENIAL_MS_PER_QUESTION = 200;
/** Every change of a Report asks again, so the sum of the answers is kept for a moment too. */
const RIGHTS_MS = 1_000;

export function createSubject(
  review: (request: ListRequest) => Promise<boolean>,
  resourceOf: (kind: GroupKind) => string,
  grantMs: number,
): Subject {
  const answers = new Answers(grantMs);
  const leastDenialMs = (grantMs * 2) / 3;
  let last: { key: string; at: number; rights: Promise<Rights> } | undefined;

  const mayList = (target: GroupKind, namespace: string, denialMs: number) =>
    answers.get(`${target.kind}.${target.group}/${namespace}`, denialMs, () =>
      review({
        verb: 'list',
        group: target.group,
        resource: target.kind === '*' ? '*' : resourceOf(target),
        ...(namespace && { namespace }),
      }),
    );

  async function whereAllowed(target: GroupKind, namespaces: Iterable<string>, denialMs: number) {
    if (await mayList(target, '', leastDenialMs)) return 'everywhere';
    const asked = [...namespaces].sort();
    const allowed = await Promise.all(asked.map(async (namespace) => mayList(target, namespace, denialMs)));
    return asked.filter((_namespace, index) => allowed[index]);
  }

  async function findRights({ kinds, count }: Questions): Promise<Rights> {
    const denialMs = Math.min(Math.max(count * DENIAL_MS_PER_QUESTION, leastDenialMs), MOST_DENIAL_MS);
    const askAll = (targets: readonly GroupKind[], namespacesOf: (key: string) => Iterable<string>) =>
      Promise.all(
        targets.map(async (target) => {
          const key = kindKey(target);
          return [key, await whereAllowed(target, new Set(namespacesOf(key)), denialMs)] as const;
        }),
      );
    const needed = (key: string) => [...(kinds.get(key)?.namespaces ?? [])];

    const ofNodes = await askAll(
      [...kinds.values()].filter((target) => !EVIDENCE.map(kindKey).includes(kindKey(target))),
      needed,
    );
    // Evidence stands beside a node, so it matters only where some node may be read.
    const readable = ofNodes.flatMap(([key, where]) => (where === 'everywhere' ? needed(key) : where));
    // A workload becomes a node when it fails. Asking ahead keeps a team's own from arriving as someone else's.
    const own = ofNodes.flatMap(([, where]) => (where === 'everywhere' ? [] : where));
    const [ofEvidence, ofWorkloads] = await Promise.all([
      askAll(EVIDENCE, (key) => [...needed(key), ...readable]),
      askAll(WORKLOADS, (key) => [...needed(key), ...own]),
    ]);
    const granted = [...new Map([...ofNodes, ...ofEvidence, ...ofWorkloads])].filter(([, where]) => where.length);
    return Object.fromEntries(granted.sort(([a], [b]) => compareText(a, b)));
  }

  return {
    mayListEverything: () => mayList({ group: '*', kind: '*' }, '', leastDenialMs),
    rights(questions) {
      if (last?.key !== questions.key || Date.now() - last.at >= RIGHTS_MS)
        last = { key: questions.key, at: Date.now(), rights: findRights(questions) };
      return last.rights;
    },
    hasGrant: () => answers.hasGrant(),
  };
}

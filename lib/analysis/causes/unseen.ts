// Causes that Holdup cannot see into.
import { kubectl } from '../../flux/commands';
import { isSecret } from '../../flux/kinds';
import { unreachableCluster } from '../../flux/messages';
import { pathOf } from '../../kube/ref';
import { rbacRule } from '../../flux/snippets';
import type { Draft } from '../tracers/graph-builder';
import { waitsOn, type Link, type Vertex } from '../graph/graph';
import { quote, say } from '../../report/sentence';
import { fullName } from '../../report/words';
import { resetSteps, soonestTimeout, waitersWords } from './common';
import { paste, quoted, run, type Explanation } from './explanation';
import { roleOf } from './workload';

export function explainUnreachable(vertex: Vertex, first: Link): Explanation {
  const tellsWhy = ({ from }: Link) => !!unreachableCluster(from.progress?.failure?.message ?? '')?.host;
  const { from, needs } = waitsOn(vertex).find(tellsWhy) ?? first;
  const address = needs?.name ? say` at ${quote(from.id, needs.name)}` : '';
  const error = from.progress?.failure?.message.split(': ').at(-1) ?? '';
  return {
    summary: say`The remote cluster${address}, reached through ${fullName(vertex)}, does not answer: ${quoted(from, error)}.`,
    outlook: 'needs-action',
    evidence: waitersWords(vertex),
    fix: [
      {
        text: say`Check that the cluster is up and reachable from this one, and that the kubeconfig's address and credentials still hold.`,
      },
      ...resetSteps(vertex),
    ],
  };
}

/** Holdup cannot look further. While every waiter is within its time, that is no reason to wake anyone. */
export function explainUnseen(draft: Draft, vertex: Vertex): Explanation {
  const { target, verdict, remote } = vertex;
  const { coverage } = draft.world;
  const isTimed = waitsOn(vertex).every(({ timeoutAt, gaveUp }) => timeoutAt !== undefined && !gaveUp);
  const hidden = remote
    ? say`it is in the cluster behind ${fullName({ target: remote })}, which Holdup does not read`
    : say`${verdict.why.is === 'forbidden' ? 'Holdup may not read it' : isSecret(target) ? 'Holdup never reads Secrets' : coverage.origin === 'dump' ? 'it is not in the dump' : 'it is outside what Holdup reads'}`;
  const isBlamed = waitsOn(vertex).some(
    ({ type, from }) =>
      type === 'healthCheck' && from.progress?.failure?.message.includes(`${target.kind}/${pathOf(target)} status`),
  );
  const look = run(
    remote ? say`Look at it in that cluster:` : say`Look at it yourself:`,
    kubectl('describe', target),
    vertex,
  );
  const scope = target.namespace
    ? say`in namespace ${quote(vertex.id, target.namespace)}, or cluster-wide`
    : say`cluster-wide`;
  const grant =
    verdict.why.is === 'forbidden'
      ? [paste(say`To let Holdup see further, add this rule to its role ${scope}:`, rbacRule(target, coverage), vertex)]
      : [];
  return {
    summary: isBlamed
      ? say`Flux reports ${fullName(vertex)} as not healthy, and ${hidden}.`
      : say`The wait ends at ${fullName(vertex)}${roleOf(vertex).length ? roleOf(vertex) : ','} and ${hidden}.`,
    outlook: isTimed ? 'self-heals' : 'needs-action',
    evidence: waitersWords(vertex),
    fix: [look, ...grant, ...resetSteps(vertex)],
    next: isTimed ? { event: 'timeout', at: soonestTimeout(vertex) } : undefined,
  };
}

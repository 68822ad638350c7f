import { quote, say } from '../../base/sentence';
import { shardOf } from '../../flux/flux-object';
import { formatSelector } from '../../kube/selector';
import { fullName } from '../../report/words';
import type { FluxNode } from '../graph/graph';
import type { SilentRefusal } from '../index/controllers';
import { evidence, type Explanation } from '../words/explanation';
import { whereDeclared } from '../words/waiters';

/** An object that no controller will take, on which Flux writes nothing. */
export function explainRefusal(node: FluxNode, refusal: SilentRefusal): Explanation {
  const { controller } = refusal;
  const flag = (words: string) => [
    evidence(
      'analysis',
      controller.target,
      say`${fullName(controller)} runs with ${quote(controller.target.id, words)}`,
    ),
  ];
  const base = { outlook: 'needs-action' } as const;
  if (refusal.by === 'lockdown')
    return {
      ...base,
      summary: say`${fullName(node)} takes its chart from another namespace, and its controller refuses cross-namespace references.`,
      evidence: [
        evidence('analysis', node, say`Its chart's source is ${fullName({ target: refusal.source })}`),
        ...flag('--no-cross-namespace-refs'),
      ],
      fix: [
        {
          text: say`Declare the source in the release's own namespace, and point spec.chart.spec.sourceRef at that one${whereDeclared(node)}.`,
        },
      ],
    };
  if (refusal.by === 'namespace')
    return {
      ...base,
      summary: say`${fullName(node)} is never reconciled, because ${controller.name} watches only its own namespace.`,
      evidence: flag('--watch-all-namespaces=false'),
      fix: [{ text: say`Move it to the controller's namespace, or let the controller watch all namespaces.` }],
    };
  const shard = shardOf(node.flux);
  return {
    ...base,
    summary: say`${fullName(node)} is never reconciled, because no ${controller.name} serves ${shard ? say`its shard ${quote(node.id, shard)}` : 'its labels'}.`,
    evidence: flag(`--watch-label-selector=${formatSelector(controller.selector ?? [])}`),
    fix: [{ text: say`Correct its sharding.fluxcd.io/key label, or start a controller for that shard.` }],
  };
}

import { perObject } from '../../base/collections';
import { isApplier } from '../../flux/flux-object';
import { fields, text } from '../../kube/fields';
import type { KubeObject } from '../../kube/object';
import { idOfObject, pathOf } from '../../kube/ref';
import { idWithinSpoke, spokeSuffix, suffixOfId } from '../../kube/spoke-id';
import type { Analysis, AnalysisInput } from '../analyse';
import { controllersIn } from '../index/controllers';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import type { Wants } from '../wants';
import type { AnalysedSpoke, Spoke } from './spoke';

/** These name objects in the hub, and the hub's own analysis judges them. */
const HUB_FIELDS = [
  'kubeConfig',
  'sourceRef',
  'chart',
  'chartRef',
  'dependsOn',
  'valuesFrom',
  'postBuild',
  'decryption',
];

const asIfLocal = perObject((object: KubeObject): KubeObject => ({
  ...object,
  spec: Object.fromEntries(Object.entries(fields(object.spec)).filter(([name]) => !HUB_FIELDS.includes(name))),
}));

/** A retry shows its last failure only in its Events. */
function eventsOf(appliers: readonly FluxEntry[], objects: readonly KubeObject[]): KubeObject[] {
  const ids = new Set(appliers.map(({ id }) => id));
  return objects.filter((object) => {
    if (object.kind !== 'Event') return false;
    const { kind, namespace, name } = fields(object.involvedObject);
    return ids.has([kind, namespace, name].map(text).join('/'));
  });
}

/**
 * Analyses each spoke as if the hub's appliers lived in it, so that every tracer works there unchanged. A spoke that
 * nothing applies to is left out, and so is never read.
 */
export function analyseSpokes(
  input: AnalysisInput,
  hub: IndexedCluster,
  analyse: (input: AnalysisInput) => Analysis,
): AnalysedSpoke[] {
  function analyseSpoke({ context, kubeConfigs, read }: Spoke): AnalysedSpoke[] {
    const all = hub.fluxNodes.filter(
      ({ flux }) => flux.kubeConfig && isApplier(flux) && kubeConfigs.includes(pathOf(flux.kubeConfig)),
    );
    if (all.length === 0) return [];
    if (!read) return [{ context, appliers: all, lent: new Set(), analysis: undefined }];

    const taken = new Set(read.objects.map(idOfObject));
    const appliers = all.filter(({ id }) => !taken.has(id));
    const lent = [
      ...appliers.map(({ flux }) => asIfLocal(flux.object)),
      ...controllersIn(hub.index).flatMap(({ target, object }) => (taken.has(target.id) ? [] : object)),
    ];
    const analysis = analyse({
      objects: [...read.objects, ...lent, ...eventsOf(appliers, input.objects)],
      coverage: read.coverage,
      now: input.now,
      evaluator: input.evaluator,
      previous: input.previous?.spokes?.find((spoke) => spoke.context === context)?.analysis,
      selected: [...(input.selected ?? [])].filter((id) => suffixOfId(id) === spokeSuffix(context)).map(idWithinSpoke),
    });
    return [{ context, appliers, lent: new Set(lent.map(idOfObject)), analysis }];
  }
  return input.spokes?.flatMap(analyseSpoke) ?? [];
}

export const withWantsOf = (spokes: readonly AnalysedSpoke[], own: Wants): Wants =>
  spokes.length === 0
    ? own
    : { ...own, spokes: spokes.map(({ context, analysis }) => ({ context, wants: analysis?.wants })) };

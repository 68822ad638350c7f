import { counted } from '../base/format';
import { fluxKindOf } from '../flux/kinds';
import { isHelmRelease } from '../flux/kinds/helm-release';
import type { NodeId } from '../kube/ref';
import type { Graph } from '../report/chains';
import { deletionOf, stoppedBySuspending } from '../report/impact';
import type { ReportNode } from '../report/report';
import { mention } from '../report/words';

/** The answer to "What stops if I suspend or delete this?" for one of the two. */
export interface ImpactWords {
  readonly title: string;
  readonly text: string;
  readonly lists: readonly { readonly title: string; readonly ids: readonly NodeId[] }[];
}

const STOPPED = 'Would stop updating';

const words = (title: string, sentences: (string | false | undefined)[], lists: ImpactWords['lists'] = []) => ({
  title,
  text: sentences.filter(Boolean).join(' '),
  lists: lists.filter(({ ids }) => ids.length > 0),
});

const othersStop = (ids: readonly NodeId[]) =>
  `${ids.length > 0 ? counted(ids.length, 'other object') : 'No other visible object'} would stop updating.`;

function whatItApplied({ inventory }: ReportNode): string {
  if (!inventory) return 'what it manages';
  return `the ${inventory.total === 1 ? 'one object' : counted(inventory.total, 'object')} that it applied`;
}

function ownSuspension(node: ReportNode): string {
  if (node.state === 'suspended') return 'It is suspended already, and takes no new revision.';
  if (isHelmRelease(node)) return 'The release would keep running, and get no upgrades.';
  return fluxKindOf(node)?.applies
    ? `Flux would stop updating ${whatItApplied(node)}. Any Kustomization or release that it applied would go on reconciling.`
    : 'It would stay at its current revision.';
}

function suspending(graph: Graph, node: ReportNode): ImpactWords {
  const stopped = stoppedBySuspending(graph, node);
  return words('If you suspend it', [ownSuspension(node), othersStop(stopped)], [{ title: STOPPED, ids: stopped }]);
}

function ownDeletion(node: ReportNode): string {
  const kind = fluxKindOf(node);
  if (kind && !kind.applies && !kind.prunes) return 'Nothing would be pruned or uninstalled.';
  if (node.prunes === undefined) return 'Holdup cannot tell what would be removed with it.';
  if (!node.prunes) {
    const reason = node.state === 'suspended' ? 'It is suspended' : 'It does not prune';
    return `${reason}, so ${whatItApplied(node)} would stay in place, with no more updates.`;
  }
  if (isHelmRelease(node)) return 'The release would be uninstalled.';
  return kind?.applies ? `Flux would prune ${whatItApplied(node)}.` : 'What it manages would be destroyed.';
}

function inTurn(removed: readonly ReportNode[]): string[] {
  const pruning = removed.filter(({ prunes }) => prunes);
  const releases = pruning.filter(isHelmRelease).length;
  const unsure = removed.filter((node) => node.prunes === undefined && fluxKindOf(node)?.applies).length;
  const effects = [
    releases > 0 && `uninstall ${counted(releases, 'release')}`,
    pruning.length > releases && `remove all that ${counted(pruning.length - releases, 'more Flux object')} applied`,
  ].filter(Boolean);
  return [
    ...(effects.length > 0 ? [`That would ${effects.join(', and ')}.`] : []),
    ...(unsure > 0
      ? [`For ${counted(unsure, 'Flux object')} among them, Holdup cannot tell what else would be deleted.`]
      : []),
  ];
}

function deleting(graph: Graph, node: ReportNode): ImpactWords {
  const { removed, stopped, applier } = deletionOf(graph, node.id);
  return words(
    'If you delete it',
    [
      ownDeletion(node),
      ...inTurn(removed),
      node.prunes && fluxKindOf(node)?.applies && 'Deleting a Namespace or CRD also deletes all its objects.',
      othersStop(stopped),
      applier && `${mention(applier).text} applies it, so it may come back.`,
    ],
    [
      { title: 'Would be pruned or uninstalled', ids: removed.map(({ id }) => id) },
      { title: STOPPED, ids: stopped },
    ],
  );
}

/** Only Flux's own kinds can be suspended. */
export function impactWords(graph: Graph, node: ReportNode): ImpactWords[] {
  const either = 'If you suspend or delete it';
  if (node.state === 'missing')
    return [words(either, ['It does not exist, so there is nothing to suspend or delete.'])];
  if (node.restricted) return [words(either, ['It is outside this view, so Holdup cannot tell you what would stop.'])];
  return [...(fluxKindOf(node) ? [suspending(graph, node)] : []), deleting(graph, node)];
}

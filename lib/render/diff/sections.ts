import { counted } from '../../base/format';
import { type Mention, say, type Sentence } from '../../base/sentence';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { isKustomization } from '../../flux/kinds/kustomization';
import { parseId } from '../../flux/parse-id';
import { briefRevision } from '../../flux/revision';
import { CRD, kindKey } from '../../kube/group-kind';
import type { Deletion, Link, Rename } from '../../report/diff/change';
import { EDGE_WORDS } from '../../report/edge-words';
import type { ComparedCluster, Comparison } from './comparison';

export interface Section {
  readonly title: string;
  /** Something is lost or stuck, so it must not be overlooked. */
  readonly isGrave?: boolean;
  readonly lines: readonly Sentence[];
}

const code = (id: string): Mention => ({ id, text: id });

const ALSO_LOST = new Map([
  ['Namespace', ', with everything in it'],
  [kindKey(CRD), ', with every object of its kind'],
  ['PersistentVolumeClaim', ', and with it perhaps its data'],
]);
const alsoLost = ({ id }: Deletion) => ALSO_LOST.get(kindKey(parseId(id))) ?? '';
const gravity = (deletion: Deletion) => (alsoLost(deletion) ? 2 : Number(isHelmRelease(parseId(deletion.id))));

function deletionWords(deletion: Deletion): Sentence {
  const { id, effect, by, takenOverBy = '', field = '', cluster } = deletion;
  const subject = cluster ? say`${code(id)} (through kubeConfig ${code(cluster)})` : say`${code(id)}`;
  if (effect === 'left') return say`${subject}, from ${code(by)}`;
  if (effect === 'reinstalled') return say`${subject} is uninstalled and installed again, since its ${field} changes`;
  if (effect === 'uninstalled') return say`${subject} is uninstalled, as ${code(by)} prunes it`;
  if (effect === 'pruned') return say`${subject} is pruned by ${code(by)}${alsoLost(deletion)}`;
  return takenOverBy === by
    ? say`${subject} is deleted and recreated with ${code(by)}${alsoLost(deletion)}`
    : say`${subject} moves from ${code(by)} to ${code(takenOverBy)}, and is deleted first unless the new owner applies it sooner${alsoLost(deletion)}`;
}

function renameWords({ from, to, recreates }: Rename): Sentence {
  const renamed = say`${code(from)} becomes ${code(to)}`;
  if (!recreates) return renamed;
  const advice = isKustomization(parseId(from))
    ? ' To avoid that, first apply the old one with prune: false and no deletionPolicy.'
    : '';
  return say`${renamed}. Flux deletes the old one's objects, and the new one recreates them.${advice}`;
}

/** Those that go without saying beside an object that is added or removed are left out. */
function linkLines(links: readonly Link[], own: readonly string[]): Sentence[] {
  const ids = new Set(own);
  return links
    .filter(({ from, to, type }) => type === 'dependsOn' || !(ids.has(from) || (type === 'healthCheck' && ids.has(to))))
    .map(({ from, to, type }) => say`${code(from)} ${EDGE_WORDS[type]} ${code(to)}`);
}

/** All of a change but its new findings, the gravest first. */
export function sectionsOf(change: ComparedCluster, { sides }: Comparison): Section[] {
  const deletions = (...effects: Deletion['effect'][]) =>
    change.deletions
      .filter(({ effect }) => effects.includes(effect))
      .sort((a, b) => gravity(b) - gravity(a))
      .map(deletionWords);
  const ids = (list: readonly string[]) => list.map((id) => say`${code(id)}`);
  const [before, after] = sides ? sides.map((name) => `only in ${name}`) : ['removed', 'added'];
  const revision = (written: string) => (written ? code(briefRevision(written)) : 'none');
  const sections: Section[] = [
    {
      title: 'Renamed',
      isGrave: change.renames.some(({ recreates }) => recreates),
      lines: change.renames.map(renameWords),
    },
    { title: 'Deleted from the cluster', isGrave: true, lines: deletions('pruned', 'uninstalled') },
    { title: 'Deleted and recreated', isGrave: true, lines: deletions('reinstalled', 'recreated') },
    {
      title: 'Held up or suspended now',
      isGrave: true,
      lines: change.heldUp.map(({ id, state, message }) => say`${code(id)} is ${state}: ${message}`),
    },
    { title: 'Gone from Git, but left in the cluster', lines: deletions('left') },
    { title: `Objects ${after}`, lines: ids(change.added) },
    { title: `Objects ${before}`, lines: ids(change.removed) },
    {
      title: 'Objects changed',
      lines: change.changed.map(({ id, fields, applies }) => {
        const parts = [...fields, ...(applies ? [`${counted(applies, 'object')} that it applies`] : [])];
        return say`${code(id)}: ${parts.join(', ')}`;
      }),
    },
    { title: `Edges ${after}`, lines: linkLines(change.edges.added, change.added) },
    { title: `Edges ${before}`, lines: linkLines(change.edges.removed, change.removed) },
    {
      title: 'Changes of rollout order',
      lines: change.moved.map(({ id, from, to }) => say`${code(id)}: wave ${from} → ${to}`),
    },
    {
      title: 'Revisions',
      lines: change.revisions.map(({ id, from, to }) => say`${code(id)}: ${revision(from)} → ${revision(to)}`),
    },
    {
      title: sides ? `Findings ${before}` : 'Findings gone',
      lines: change.findingsGone.map(({ severity, code, message }) => say`${severity} ${code}: ${message}`),
    },
    { title: 'Not compared', lines: change.notCompared.map(({ id, reason }) => say`${code(id)}: ${reason}`) },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

export const ONLY_WORDS = {
  head: 'The base has no such cluster that could be read, so all of it is new.',
  base: 'This cluster is no longer in the checkout. Flux prunes nothing for a path that is gone.',
};

import ELK from 'elkjs/lib/elk.bundled.js';
import { describe, expect, it } from 'vitest';
import { caseReport } from '@/test/support/cases';
import { firstScreenOf } from '../../dashboard/first-screen';
import { parseViewState } from '../../dashboard/view-state';
import { flowElements } from '../flow-elements';
import { layOutWithElk } from './elk-layout';
import { covers, layOut } from './lay-out';

const elk = new ELK();
const withElk = (part) => layOutWithElk(part, (graph) => elk.layout(graph));
const sceneOf = (report, query = '') => firstScreenOf(report, 'dump', parseViewState(new URLSearchParams(query))).scene;
const place = (scene) => layOut(scene, { width: 1600, height: 900 }, withElk);
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describe('layout', () => {
  it.each(['helm-chain', 'two-blockers', 'healthy'])(
    'puts each prerequisite of %s on the left, with no overlap',
    async (name) => {
      const scene = sceneOf(caseReport(name), 'view=graph');
      const { boxes, routes } = await place(scene);
      expect(boxes.size).toBe(scene.cards.length);
      for (const a of boxes.values()) expect([...boxes.values()].filter((b) => overlap(a, b))).toEqual([a]);
      for (const { id, from, to } of scene.edges.filter((edge) => !edge.tucked)) {
        expect(boxes.get(to).x + boxes.get(to).width, id).toBeLessThan(boxes.get(from).x);
        expect(routes.get(id).at(-1).x).toBe(boxes.get(from).x);
      }
    },
  );

  it('places a cycle', async () => {
    const scene = sceneOf(caseReport('depends-on-cycle'));
    expect(covers(await place(scene), scene)).toBe(true);
  });

  it('is kept when the cluster recovers, and not when a card arrives', async () => {
    const [broken, fixed] = ['cluster.yaml', 'fixed.yaml'].map((file) =>
      sceneOf(caseReport('deep-chain', file), 'view=graph&fold=nothing'),
    );
    expect(covers(await place(broken), fixed)).toBe(true);
    expect(covers(await place(fixed), broken)).toBe(false);
  });

  it('hands React Flow a new element only for the card that changed', async () => {
    const report = caseReport('helm-chain');
    const layout = await place(sceneOf(report));
    const id = 'HelmRelease/dev/cart';
    const nodes = report.nodes.map((node) => (node.id === id ? { ...node, message: 'another' } : node));
    const [before, after] = [report, { ...report, nodes }].map((each) =>
      flowElements(sceneOf(each), layout, { flapping: new Map() }),
    );
    expect(after.nodes.filter((node) => !before.nodes.includes(node)).map((node) => node.id)).toEqual([id]);
    expect(after.edges.filter((edge) => !before.edges.includes(edge))).toEqual([]);
  });
});

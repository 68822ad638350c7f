import { afterAll, expect, it } from 'vitest';
import { needsPerson } from '@/lib/report/report';
import { playedDemo } from '@/test/support/played-demo';
import { replacementOf } from '../rollout/replacement';
import { foldWaits, steadyDigest, steadyHeadline } from './fold-waits';

const { served, close } = await playedDemo('recovered');
afterAll(close);

const between = (from, to) =>
  [...served].filter(([at]) => at.slice(11) >= from && at.slice(11) < to).map(([, report]) => report);
const titleOf = (report, when = {}) =>
  steadyHeadline(steadyDigest(report, 'cluster', foldWaits(report, 'cluster')), when).title;
const bootstrap = between('03:40:38', '03:44:17');

it('gives a whole bootstrap one headline and no card, while its causes come and go', () => {
  expect(new Set(bootstrap.map(({ causes }) => causes.map(({ nodes }) => nodes).join())).size).toBeGreaterThan(30);
  expect(new Set(bootstrap.map((report) => titleOf(report)))).toEqual(new Set(['Flux is reconciling']));
  expect(bootstrap.flatMap((report) => foldWaits(report, 'cluster').standing)).toEqual([]);
});

it('never folds what needs a person, and nothing in a dump', () => {
  for (const report of served.values()) {
    expect(foldWaits(report, 'cluster').waits.filter(needsPerson)).toEqual([]);
    expect(foldWaits(report, 'dump').standing).toBe(report.causes);
  }
});

it('lists a wait beside a fault once it has lasted a minute', () => {
  const namesAt = (time) =>
    foldWaits(between('03:45', time).at(-1), 'cluster').standing.map(({ nodes }) => nodes[0].split('/').at(-1));
  expect(namesAt('03:46:00')).toEqual(['cert-manager', 'kafka']);
  expect(namesAt('03:47:20')).toEqual(['cert-manager', 'kafka', 'loki']);
});

it('names what needs attention in the same sentence, and does not pass old data for the present', () => {
  expect(titleOf(between('03:45:08.6', '03:45:09')[0])).toBe('Flux is reconciling, but flux-system/kafka is suspended');
  expect(titleOf(bootstrap[9], { stale: true })).toBe('Flux was reconciling when last seen');
});

it('tells what replaced a commit from the objects that still have it, or else from its own time', () => {
  const [then, next, last] = [bootstrap[9], between('03:45', '03:48').at(-1), [...served.values()].at(-1)];
  const by = (...reports) => replacementOf('25e1223', ...reports).map(({ revision }) => revision.slice(10, 17));
  expect([by(then), by(next), by(last), by(last, then)]).toEqual([[], ['04cdaab'], [], ['90d3ab0']]);
});

import { describe, expect, it } from 'vitest';
import { generateOutage, recoveredApp } from '@/bench/fleet/outage';
import { linkPageOf, pageNumbersOf } from '@/components/share/link-page';
import { restoreLists, shortenLists } from '@/lib/base/list-edits';
import { createTerminal } from '@/lib/cli/terminal';
import { compactDelta, expandDelta } from '@/lib/report/compact-delta';
import { applyDelta, diffReports } from '@/lib/report/report-delta';
import { pack, unpack } from '@/lib/store/packed';
import { analyseObjects } from './support/cases';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const sizeOf = (value) => JSON.stringify(value).length;
const objects = generateOutage({ apps: 400 });
const { report } = analyseObjects(objects);
const { report: half } = analyseObjects(generateOutage({ apps: 200 }));

describe('an outage of many causes that hold up the same objects', () => {
  it('has a cause for each app', () => {
    expect(report.causes).toHaveLength(400);
    expect(new Set(report.causes.map(({ blocks }) => blocks.length))).toEqual(new Set([101, 102]));
  });

  it('is sent to a page in a size that grows with the apps, and not with their square', () => {
    expect(sizeOf(report) / sizeOf(half)).toBeGreaterThan(2.8);
    expect(sizeOf(shortenLists(report)) / sizeOf(shortenLists(half))).toBeLessThan(2.1);
    expect(restoreLists(overTheWire(shortenLists(half)))).toEqual(half);
  });

  it('is stored as format 2, and opens as it was', () => {
    expect(pack(half)[0]).toBe(2);
    expect(unpack(pack(half))).toEqual(half);
  });

  it.each([
    ['an app recovers', objects.map((each) => (each.metadata.name === 'app-00100' ? recoveredApp(100) : each)), 15e3],
    ['a dependent is deleted', objects.filter(({ metadata }) => metadata.name !== 'dependent-7'), 40e3],
  ])('costs a page little when %s', (_, changed, most) => {
    const after = analyseObjects(changed).report;
    const delta = diffReports(report, after);
    const compact = overTheWire(compactDelta(report, delta));
    expect(sizeOf(delta)).toBeGreaterThan(1e6);
    expect(sizeOf(compact)).toBeLessThan(most);
    expect(diffReports(applyDelta(report, expandDelta(report, compact)), after)).toBeUndefined();
  });

  it('is paged on a link, with every cause and object on just one page', () => {
    const shared = { view: { connection: { state: 'live' }, report } };
    const pageAt = (query) => linkPageOf(shared, pageNumbersOf(new URLSearchParams(query)));
    const pages = Array.from({ length: 34 }, (_, n) => pageAt(`causes=${n + 1}&objects=${n + 1}`));
    const causes = pages.flatMap((page) => page.causes.items.map(({ cause }) => cause.nodes));
    expect(causes).toEqual(report.causes.map(({ nodes }) => nodes));
    const listed = pages
      .slice(0, 2)
      .flatMap(({ nodes: { objects } }) => [...objects.rows.map(({ id }) => id), ...objects.lines.match(/^[^:]+/gm)]);
    expect(listed.sort()).toEqual(report.nodes.map(({ id }) => id));
    expect(Math.max(...pages.map(sizeOf))).toBeLessThan(120e3);
    expect(pageAt('causes=999').causes).toMatchObject({ number: 34, start: 396, end: 400, total: 400 });
    for (const bad of ['0', '-2', '1.5', 'x', '']) expect(pageAt(`causes=${bad}`).causes.number).toBe(1);
  });

  it.each([false, true])(
    'is printed as JSON in pieces, each once the last was taken (a terminal: %s)',
    async (isTTY) => {
      const written = [];
      let waiting = false;
      function write(text, done) {
        expect(waiting).toBe(false);
        waiting = true;
        written.push(text);
        setImmediate(() => ((waiting = false), done?.()));
        return false;
      }
      const value = {
        clusters: [
          { name: 'a\u202e', report: half },
          { name: 'b', error: 'down', report: undefined },
        ],
      };
      await createTerminal({ isTTY, write }, { write }, {}).streamJson(value);
      const expected = JSON.stringify(value, null, isTTY ? 2 : 0).replace('\u202e', '\\u202e');
      expect(written.join('') === `${expected}\n`).toBe(true);
      expect(Math.max(...written.map(({ length }) => length))).toBeLessThan(100e3);
    },
  );
});

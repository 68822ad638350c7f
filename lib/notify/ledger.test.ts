import { describe, expect, it } from 'vitest';
import { hubReports } from '@/test/support/hub-and-spoke';
import { reportNode, reportOf } from '@/test/support/reports';
import { advance, EMPTY_LEDGER } from './ledger';

const failing = (names, outlook = 'needs-action') => {
  const nodes = names.map((name) => reportNode(name, { state: 'failed' }));
  return reportOf(nodes, { causes: nodes.map(({ id }) => ({ nodes: [id], summary: id, outlook, blocks: [] })) });
};
const CALM = reportOf([reportNode('apps')]);

/** `script` gives the Report from each second on. */
function told(script, seconds = 600) {
  let [ledger, report] = [EMPTY_LEDGER, CALM];
  return Array.from({ length: seconds }).flatMap((_, second) => {
    report = script[second] ?? report;
    const step = advance(ledger, report, second * 1000, 60_000);
    ledger = JSON.parse(JSON.stringify(step.ledger));
    return step.notices.map((notice) => `${second} ${notice.event} ${notice.causes?.length ?? notice.size}`);
  });
}

describe('notifications', () => {
  it('tell of a cause after a minute, and once more when it is over', () => {
    expect(told({ 0: failing(['apps']), 300: CALM })).toEqual(['60 opened 1', '315 resolved 1']);
  });

  it('keep quiet about a short fault, and about one that clears by itself', () => {
    expect(told({ 0: failing(['apps']), 50: CALM })).toEqual([]);
    expect(told({ 0: failing(['apps'], 'self-heals') })).toEqual([]);
  });

  it('give no all-clear while the object only retries, or may no longer be read', () => {
    const retrying = reportOf([reportNode('apps', { state: 'progressing' })]);
    const forbidden = reportOf([], { blindSpots: [{ kind: 'Kustomization' }] });
    expect(told({ 0: failing(['apps']), 100: retrying, 200: failing(['apps']), 300: forbidden })).toEqual([
      '60 opened 1',
    ]);
  });

  it('give no all-clear when the remote cluster with the fault can no longer be read', () => {
    const { spokeRead, spokeSilent } = hubReports('deep-chain');
    const script = { 0: spokeRead, 100: spokeSilent };
    expect(told(script).join()).toMatch(/^60 opened 1(?!.*resolved)/);
    expect(told({ ...script, 300: CALM })).toContain('315 resolved 1');
  });

  it('make one summary of a storm that builds up, and one all-clear when the last of it is over', () => {
    const apps = (count) => failing(Array.from({ length: count }, (_, index) => `app-${index}`));
    const script = { 0: apps(1), 10: apps(8), 30: apps(40), 200: apps(3), 300: CALM };
    expect(told(script)).toEqual(['90 opened 40', '315 resolved 40']);
  });
});

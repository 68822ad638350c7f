import { describe, expect, it } from 'vitest';
import { briefRevision } from '@/lib/flux/revision';
import { reportNode, reportOf } from '@/test/support/reports';
import { digestOf } from '../report/digest';
import { headlineOf } from './headline';

const headline = (states, more, when) =>
  headlineOf(
    digestOf(
      reportOf(
        states.map((state, index) => reportNode(`n${index}`, { state })),
        more,
      ),
    ),
    when,
  );

describe('the headline', () => {
  it('counts a node that two causes hold up once', () => {
    const causes = [
      { nodes: ['Kustomization/flux-system/n0'], blocks: ['c', 'd'], outlook: 'needs-action' },
      { nodes: ['b'], blocks: ['d'], outlook: 'self-heals' },
    ].map((cause) => ({ ...cause, parts: { summary: [] } }));
    expect(headline(['failed', 'progressing', 'blocked', 'blocked', 'ready'], { causes })).toEqual({
      tone: 'danger',
      title: '2 causes hold up 2 of 5',
      detail: '1 needs a person, 1 clears by itself.',
    });
  });

  it('is green when all is seen to be ready', () => {
    expect(headline(['ready', 'ready'])).toMatchObject({ tone: 'good', title: 'All 2 objects are ready' });
  });

  it('is not spoilt by a Secret, which is never read', () => {
    const nodes = [reportNode('a'), reportNode('b'), reportNode('Secret/flux-system/sops', { state: 'unknown' })];
    expect(headlineOf(digestOf(reportOf(nodes)))).toMatchObject({ tone: 'good', title: 'All 2 objects are ready' });
  });

  it.each([
    ['nothing', [], {}, {}],
    ['a repository', ['declared', 'declared'], {}, {}],
    ['an object out of sight', ['ready', 'unknown'], {}, {}],
    ['a suspended object', ['ready', 'suspended'], {}, {}],
    ['a kind that cannot be read', ['ready'], { blindSpots: [{ kind: 'HelmRelease' }] }, {}],
    ['old data', ['ready'], {}, { stale: true }],
  ])('is not green for %s', (_, states, more, when) => {
    const { tone, title } = headline(states, more, when);
    expect(tone).toBe('neutral');
    expect(title).not.toMatch(/ready/);
  });
});

describe('figures', () => {
  it('shortens digests and nothing else', () => {
    expect(briefRevision(`main@sha1:${'0123456789'.repeat(4)}`)).toBe('main@0123456');
    expect(briefRevision('1.19.0+abcdef012345')).toBe('1.19.0+abcdef012345');
  });
});

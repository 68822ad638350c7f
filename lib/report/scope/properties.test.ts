import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyMarkedReport, held, KINDS, markedDetail, NAMESPACES } from '@/test/support/marked-report';
import { expectWellFormed } from '@/test/support/scoped-report';
import { makeScope, scope, scopeDetail } from './scope';

const where = fc.oneof(
  { weight: 6, arbitrary: fc.subarray(NAMESPACES) },
  { weight: 1, arbitrary: fc.constant('everywhere') },
);
const anyRights = fc.record(Object.fromEntries([...KINDS, 'Pod', 'Event'].map((kind) => [kind, where])));
const sliceOf = (report) => {
  const ids = report.nodes.map((node) => node.id);
  const fields = {
    namespaces: fc.subarray(NAMESPACES, { minLength: 2 }),
    followChains: fc.boolean(),
    selector: fc.constantFrom('app=a', 'app!=a'),
    object: fc.constantFrom(...ids),
    nodes: fc.subarray(ids),
    states: fc.constant(['blocked', 'ready']),
    kinds: fc.constant(['Kustomization', 'HelmRelease']),
  };
  return fc
    .tuple(fc.record(fields), fc.subarray(Object.keys(fields), { maxLength: 3 }))
    .map(([all, chosen]) => Object.fromEntries(chosen.map((field) => [field, all[field]])));
};
const anyViewing = anyMarkedReport.chain((report) =>
  fc.record({
    report: fc.constant(report),
    rights: fc.oneof(anyRights, fc.constant('all')),
    slices: fc.array(sliceOf(report), { maxLength: 2 }),
  }),
);
const check = (arbitrary, test) => fc.assert(fc.property(arbitrary, test), { seed: 6, numRuns: 250 });

const may = (rights, kind, namespace) => rights[kind] === 'everywhere' || rights[kind].includes(namespace);
const kindOf = (node) => node.id.split('/')[0];

/** Every byte that the viewer could fetch. */
const allSent = (report, within) =>
  JSON.stringify([
    scope(report, within),
    report.nodes.map(({ id }) => scopeDetail(markedDetail(report, id), report, within)),
  ]);

it('tells nothing that an unreadable object holds, and no name but those that the rules allow', () => {
  check(fc.tuple(anyViewing, anyRights), ([{ report, slices }, rights]) => {
    const sent = allSent(report, makeScope({ rights, slices }));
    const readable = (node) => may(rights, kindOf(node), node.namespace);
    const isTeam = (namespace) =>
      ['Kustomization', 'HelmRelease', 'Deployment.apps'].some((kind) => may(rights, kind, namespace));
    const own = new Set(report.nodes.filter((node) => readable(node) && node.state !== 'missing').map(({ id }) => id));

    for (const node of report.nodes) {
      if (!readable(node)) expect(sent).not.toContain(`<${node.name}>`);
      for (const kind of ['Pod', 'Event'])
        if (!may(rights, kind, node.namespace)) expect(sent).not.toContain(held(node.id, kind.toLowerCase()));
      const namedByOwnSpec = report.edges.some(
        ({ from, to, type }) => to === node.id && own.has(from) && type !== 'needs',
      );
      const appliesIntoTeam =
        node.kind !== 'Deployment' &&
        (node.appliesTo ?? (node.kind === 'GitRepository' ? [] : [node.namespace])).some(isTeam);
      if (!readable(node) && !namedByOwnSpec && !appliesIntoTeam) expect(sent).not.toContain(node.name);
    }
    const shown = scope(report, makeScope({ rights })).nodes;
    for (const namespace of NAMESPACES)
      if (
        Object.keys(rights).every((kind) => !may(rights, kind, namespace)) &&
        shown.every((node) => node.namespace !== namespace)
      )
        expect(sent).not.toContain(namespace);
    expect(shown.filter((node) => own.has(node.id) && !node.restricted)).toHaveLength(own.size);
  });
});

it('tells nothing that an object outside a namespace fence holds, even with every right', () => {
  check(fc.tuple(anyMarkedReport, fc.subarray(NAMESPACES), fc.boolean()), ([report, namespaces, followChains]) => {
    const sent = allSent(report, makeScope({ rights: 'all', slices: [{ namespaces, followChains }] }));
    for (const node of report.nodes)
      if (!namespaces.includes(node.namespace)) expect(sent).not.toContain(`<${node.name}>`);
      else if (node.state !== 'missing') expect(sent).toContain(held(node.id));
  });
});

it('lets a further slice only narrow', () => {
  check(anyViewing, ({ report, rights, slices }) => {
    const markers = (count) =>
      new Set(allSent(report, makeScope({ rights, slices: slices.slice(0, count) })).match(/\w+<\w+>|n\d+x/g));
    const outer = markers(1);
    expect([...markers(2)].filter((marker) => !outer.has(marker))).toEqual([]);
  });
});

it('gives a well-formed Report, in which every node keeps its state', () => {
  check(anyViewing, ({ report, ...viewing }) => {
    const scoped = scope(report, makeScope(viewing));
    expectWellFormed(scoped);
    for (const { id, state } of scoped.nodes) expect(report.nodes.find((node) => node.id === id).state).toBe(state);
  });
});

it('never makes it look as if a wait will clear by itself when it will not', () => {
  const needsPerson = ({ causes }, id) =>
    causes.some(({ outlook, nodes, blocks }) => outlook !== 'self-heals' && [...nodes, ...blocks].includes(id));
  check(anyViewing, ({ report, ...viewing }) => {
    const scoped = scope(report, makeScope(viewing));
    for (const { id } of scoped.nodes) expect(needsPerson(scoped, id), id).toBe(needsPerson(report, id));
  });
});

it('sends a bearer no YAML, labels, expressions or findings', () => {
  check(anyViewing, ({ report, ...viewing }) => {
    expect(allSent(report, makeScope({ ...viewing, bearer: true }))).not.toMatch(
      /(yaml|label|expression)<|"values"|ungated/,
    );
  });
});

it('keeps the identity of what did not change from one Report to the next', () => {
  check(fc.tuple(anyViewing, fc.boolean()), ([{ report, ...viewing }, bearer]) => {
    const within = makeScope({ ...viewing, bearer: bearer || undefined });
    const [before, after] = [scope(report, within), scope({ ...report, nodes: [...report.nodes] }, within)];
    for (const list of ['nodes', 'causes', 'findings'])
      after[list].forEach((item, index) => expect(item).toBe(before[list][index]));
  });
});

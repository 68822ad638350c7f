import { describe, expect, it } from 'vitest';
import { groupOf, kindKey } from '@/lib/kube/group-kind';
import { analyseObjects, caseNames, caseObjects } from '@/test/support/cases';
import { expectWellFormed } from '@/test/support/scoped-report';
import { makeScope, scope, scopeDetail } from './scope';

const kindOf = (object) => kindKey({ group: groupOf(object.apiVersion), kind: object.kind });
const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

// Words that could not be Holdup's own: names with a hyphen or a digit, URLs, images, revisions, whole messages.
const isTelling = (text) => text.length >= 8 && /[-\d:]|( .*){3}/.test(text) && !/^\d{4}-\d\d-\d\dT/.test(text);

/** Each namespace's team, then for each kind one viewer who may list only that and one who may list all else. */
function viewersOf(objects) {
  const kinds = [...new Set(objects.map(kindOf))];
  const namespaces = [...new Set(objects.flatMap((object) => object.metadata.namespace ?? []))];
  const granting = (some, where) => Object.fromEntries(some.map((kind) => [kind, where]));
  return [
    ...namespaces.map((namespace) => granting(kinds, [namespace])),
    ...kinds.map((kind) => granting([kind], 'everywhere')),
    ...kinds.map((kind) =>
      granting(
        kinds.filter((other) => other !== kind),
        'everywhere',
      ),
    ),
  ];
}

describe('no viewer is told anything that stands only in objects which they may not list', () => {
  it.each(caseNames)('%s', (name) => {
    const objects = caseObjects(name);
    const { report, detail } = analyseObjects(objects);
    const leaks = new Set();
    for (const rights of viewersOf(objects)) {
      const within = makeScope({ rights });
      const scoped = scope(report, within);
      expectWellFormed(scoped);
      const details = report.nodes.map(({ id }) => scopeDetail(detail(id), report, within));
      const sent = stringsIn([scoped, details]).join('\n');

      const mayList = (object) =>
        rights[kindOf(object)] === 'everywhere' || rights[kindOf(object)]?.includes(object.metadata.namespace);
      // An inventory's ids come from its owner's status, which spells them otherwise.
      const told = [scoped.nodes.map(({ id, appliesTo }) => [id, appliesTo]), details.map((each) => each?.inventory)];
      const known = stringsIn([objects.filter(mayList), told]).join('\n');
      for (const object of objects.filter((each) => !mayList(each)))
        for (const text of stringsIn(object).flatMap((each) => [each, ...each.split(/[\s'"]+/)]))
          if (isTelling(text) && sent.includes(text) && !known.includes(text))
            leaks.add(`${object.kind}: ${text} IN ${sent.split('\n').find((line) => line.includes(text))}`);
    }
    expect([...leaks]).toEqual([]);
  });
});

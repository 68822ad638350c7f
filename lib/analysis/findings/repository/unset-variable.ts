import { quote, say } from '../../../base/sentence';
import { type Finding, findingText } from '../../../report/report';
import { mention } from '../../../report/words';
import { appliersOf, type BuildRecords, type Strictness } from './build-record';

const MOST_NAMED = 5;

/** A Kustomization that substitutes, whose variables are all known, and whose files use another. */
export const unsetVariable = (records: BuildRecords, strictness: Strictness): Finding[] =>
  [...records.values()].flatMap((record): Finding | [] => {
    const { id, build, location, failure } = record;
    if (strictness === 'lax' || !build?.substitutes || failure) return [];
    const isStrict = strictness === 'strict';
    // What an applier above defines has a warning of its own.
    const inherited = isStrict ? [] : appliersOf(record, records).flatMap((above) => above.build?.defines ?? []);
    const uses = build.unfilled.filter(({ name }) => !inherited.includes(name));
    if (!uses.length) return [];
    const names = uses.slice(0, MOST_NAMED).map(({ name }) => `\${${name}}`);
    const written = quote(id, names.join(', ') + (uses.length > MOST_NAMED ? ' and others' : ''));
    return {
      code: isStrict ? 'build-failed' : 'unsubstituted-variable',
      severity: isStrict ? 'error' : 'warning',
      nodes: [id],
      ...findingText({
        message: isStrict
          ? say`${mention(id)} does not build: its files use ${written}, which its postBuild does not define, and this version of Flux fails on undefined variables.`
          : say`The files of ${mention(id)} use ${written}, which its postBuild does not define. In Flux 2.9 and later that fails the build. Earlier versions substitute an empty string. The checkout does not say which version runs.`,
        fix: [{ text: say`Define it or give it a default. If it is meant literally, escape it with a second $.` }],
      }),
      location: uses[0]?.location ?? location,
    };
  });

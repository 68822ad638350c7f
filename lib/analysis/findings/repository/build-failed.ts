import { closest, distance } from 'fastest-levenshtein';
import { findingText, type Finding } from '../../../report/report';
import { quote, say } from '../../../base/sentence';
import { mention } from '../../../report/words';
import type { BuildRecords, BuildFault } from './build-record';

const NEAR = 3;

export const buildFailed = (records: BuildRecords): Finding[] =>
  [...records.values()].flatMap(({ id, failure, location }): Finding | [] => {
    if (!failure) return [];
    return {
      code: 'build-failed',
      severity: 'error',
      nodes: [id],
      ...findingText({
        message: say`${mention(id)} does not build: ${quote(id, failure.reason)}.`,
        fix: [{ text: say`${quote(id, advice(failure))}` }],
      }),
      location: failure.location ?? location,
    };
  });

function advice({ absent, location, reason, advice }: BuildFault): string {
  if (advice) return advice;
  // The first pattern in .sourceignore turns off all of Flux's default exclusions, so neither of these suggests one.
  if (location?.file.endsWith('.holdup.yaml'))
    return 'Flux treats this file as a manifest. Rename it to holdup.conf, and add --config holdup.conf.';
  if (reason.includes('default ignore rules')) return 'Rename or move it, so that those rules do not match it.';
  if (reason.includes('ignore rules'))
    return 'Include it again with a "!" pattern in .sourceignore or in the source\'s spec.ignore.';
  if (reason.includes('symbolic link'))
    return 'Name the file or folder that the link points to, or commit a copy in its place.';
  if (!absent) return location ? `Correct ${location.file}.` : 'Correct its patches, or the files under its path.';
  const near = closest(absent.path, absent.folders);
  return near !== absent.path && distance(near, absent.path) <= Math.min(NEAR, absent.path.length / 3)
    ? `Correct the path: did you mean ./${near}?`
    : 'Correct the path, or commit the missing files.';
}

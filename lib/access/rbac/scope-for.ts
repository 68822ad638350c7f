import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Identity } from '../../api/identity';
import { perObject } from '../../base/collections';
import { messageOf } from '../../common/user-error';
import type { Viewer } from '../../engine/viewer';
import { resourceName } from '../../flux/resource-name';
import type { Input } from '../../inputs/input';
import { spokeSuffix } from '../../kube/spoke-id';
import type { Rights } from '../../report/scope/rights';
import type { NodeDetail } from '../../report/node-detail';
import type { Report } from '../../report/report';
import { makeScope, type Scope } from '../../report/scope/scope';
import { GRANT_MS } from './answers';
import { questionsOf, spokeQuestionsOf } from './questions';
import { MAKER_HAS_NO_RIGHTS, noRights, UNDECIDED } from './refusals';
import { clusterQueue, type ReviewAccess, reviewerFor } from './reviewer';
import { spokeRights } from './spoke-rights';
import { createSubject, type Subject } from './subject';

export type Reviewable = Pick<Input, 'name' | 'origin' | 'observe'> & {
  readonly reviewAccess?: ReviewAccess;
  readonly spokes?: readonly { readonly input: Reviewable }[];
};

/** Never rejects. Pass the very Report, and detail, that are then scoped: rights are asked only for what they hold. */
export type ScopeFor = (
  viewer: Viewer,
  input: Reviewable,
  report: Report | undefined,
  detail?: NodeDetail,
) => Promise<Scope>;

const MOST_SUBJECTS = 1_000;
const IDLE_MS = 10 * 60_000;
const LOG_EVERY_MS = 30_000;

function subjectsOf(input: Reviewable, grantMs: number): (identity: Identity) => Subject {
  const queue = clusterQueue();
  const subjects = new LRUCache<string, Subject>({ max: MOST_SUBJECTS, ttl: IDLE_MS, updateAgeOnGet: true });
  const review: ReviewAccess = async (identity, request) => {
    if (!input.reviewAccess) throw new Error('this input cannot ask for access reviews');
    return input.reviewAccess(identity, request);
  };
  return (identity) => {
    const key = JSON.stringify([identity.user, identity.groups, identity.extra]);
    const subject =
      subjects.get(key) ??
      createSubject(
        reviewerFor(identity, review, queue),
        (kind) => resourceName(kind, input.observe()?.coverage),
        grantMs,
      );
    subjects.set(key, subject);
    return subject;
  };
}

export function createScopeFor(signIn: boolean, log: Logger, grantMs = GRANT_MS): ScopeFor {
  const subjectsIn = perObject((input: Reviewable) => subjectsOf(input, grantMs));
  const logged = new LRUCache<string, true>({ max: 1_000, ttl: LOG_EVERY_MS });

  async function rightsInSpokes(
    identity: Identity,
    { spokes = [] }: Reviewable,
    report: Report | undefined,
  ): Promise<Rights> {
    const each = spokes.map(async ({ input }) => {
      const suffix = spokeSuffix(input.name);
      const questions = report && spokeQuestionsOf(report).get(suffix);
      return Object.entries(questions ? await spokeRights(subjectsIn(input)(identity), questions, suffix) : {});
    });
    return Object.fromEntries((await Promise.all(each)).flat());
  }

  const rightsOf = async (...[viewer, input, report, detail]: Parameters<ScopeFor>): Promise<Partial<Scope>> => {
    const { identity, bearer } = viewer;
    // With sign-in on, only a link made before it was turned on has no identity, and nobody's rights stand behind that.
    if (!identity) return signIn ? { refusal: MAKER_HAS_NO_RIGHTS } : { rights: 'all' };
    // A dump, a checkout and the demo have no API server to ask: signing in is all the check there is.
    if (input.origin !== 'cluster') return { rights: 'all' };

    const subject = subjectsIn(input)(identity);
    const inSpokes = rightsInSpokes(identity, input, report);
    if (await subject.mayListEverything())
      return { rights: input.spokes ? { '*': 'everywhere', ...(await inSpokes) } : 'all' };
    if (!report) return {};
    const rights = { ...(await subject.rights(questionsOf(report, detail))), ...(await inSpokes) };
    if (Object.keys(rights).length || subject.hasGrant()) return { rights };
    return { refusal: bearer ? MAKER_HAS_NO_RIGHTS : noRights(identity) };
  };

  return async (viewer, input, report, detail) => {
    const decided = await rightsOf(viewer, input, report, detail).catch((error: unknown) => {
      if (!logged.has(input.name)) {
        logged.set(input.name, true);
        const reason = messageOf(error);
        log.error(
          { cluster: input.name, reason },
          'access reviews fail, so signed-in viewers see nothing of this cluster',
        );
      }
      return { refusal: UNDECIDED };
    });
    return makeScope({ rights: {}, ...decided, slices: viewer.slices, bearer: viewer.bearer });
  };
}

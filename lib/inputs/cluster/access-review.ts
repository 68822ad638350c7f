import type { Identity } from '@/lib/api/identity';
import { at } from '@/lib/kube/fields';
import { asClusterError, ClusterError } from './cluster-error';
import type { ApiClient } from './connect/api-client';
import type { Call } from './connect/transport';

export interface Action {
  readonly verb: string;
  readonly group: string;
  readonly resource: string;
  /** Absent or empty for the whole cluster. */
  readonly namespace?: string;
  readonly name?: string;
}

/** The one POST that Holdup sends. It asks a question and stores nothing. */
export async function reviewAccess(
  client: ApiClient,
  limits: Pick<Call, 'timeoutMs' | 'signal'>,
  { user, groups, extra }: Identity,
  resourceAttributes: Action,
): Promise<boolean> {
  const apiVersion = 'authorization.k8s.io/v1';
  try {
    const review = await client.json({
      ...limits,
      path: `/apis/${apiVersion}/subjectaccessreviews`,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({
        apiVersion,
        kind: 'SubjectAccessReview',
        spec: { user, groups, extra, resourceAttributes },
      }),
    });
    return at(review, 'status', 'allowed') === true;
  } catch (error) {
    if (asClusterError(error).details.status !== 403) throw error;
    throw new ClusterError('Holdup is not allowed to ask the cluster what a viewer may see.', {
      hint: 'Let its account create subjectaccessreviews in authorization.k8s.io.',
      status: 403,
    });
  }
}

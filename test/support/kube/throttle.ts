import { readFileSync } from 'node:fs';
import type { ClientRequest } from 'node:http';
import { request as open } from 'node:https';
import type { ControlPlane } from './control-plane';

const ROOT = '/apis/flowcontrol.apiserver.k8s.io/v1';

/** Makes the API server itself answer 429 to a user, whose priority level is full. Returns the way back. */
export async function throttle({ request, url, caFile, tokenOf }: ControlPlane, user: string) {
  const metadata = { name: 'throttled' };
  const limited = { nominalConcurrencyShares: 0, borrowingLimitPercent: 0, limitResponse: { type: 'Reject' } };
  await request('POST', `${ROOT}/prioritylevelconfigurations`, { metadata, spec: { type: 'Limited', limited } });
  const everything = { verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true };
  const rules = [{ subjects: [{ kind: 'User', user: { name: user } }], resourceRules: [everything] }];
  const spec = { matchingPrecedence: 100, priorityLevelConfiguration: metadata, rules };
  await request('POST', `${ROOT}/flowschemas`, { metadata, spec });

  // Even a level with no shares has one seat. A request that is slow to arrive takes it, once the level is in force.
  const slow = new Set<ClientRequest>();
  const headers = { authorization: `Bearer ${tokenOf(user)}`, 'content-type': 'application/json' };
  const options = { method: 'POST', agent: false, ca: readFileSync(caFile), headers };
  const timer = setInterval(() => {
    const sitter = open(`${url}/apis/authentication.k8s.io/v1/selfsubjectreviews`, options, () => sitter.destroy());
    slow.add(sitter);
    sitter.on('error', () => {}).write('{');
  }, 500);

  let released: Promise<void> | undefined;
  async function release() {
    clearInterval(timer);
    slow.forEach((sitter) => sitter.destroy());
    await request('DELETE', `${ROOT}/flowschemas/${metadata.name}`);
    await request('DELETE', `${ROOT}/prioritylevelconfigurations/${metadata.name}`);
  }
  return () => (released ??= release());
}

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export interface AuditedRequest {
  readonly verb: string;
  readonly requestURI: string;
  readonly objectRef?: { readonly resource: string; readonly namespace?: string };
}

/** The API server's own record of what `user` asked of it. Pass `flags` to `startApiServer`. */
export function auditOf(user: string) {
  const folder = mkdtempSync(path.join(tmpdir(), 'holdup-audit-'));
  const [policy, log] = [path.join(folder, 'policy.json'), path.join(folder, 'audit.log')];
  const rules = [{ level: 'Metadata', users: [user], omitStages: ['ResponseStarted', 'ResponseComplete'] }];
  writeFileSync(policy, JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }));
  return {
    flags: [`--audit-policy-file=${policy}`, `--audit-log-path=${log}`],
    requests: (): AuditedRequest[] =>
      readFileSync(log, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

import type { Identity } from '@/lib/api/identity';

/** The names that RBAC is asked about, exactly as a RoleBinding must spell them. */
export function IdentityFacts({ identity }: { identity: Identity }) {
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1.5 text-left">
      <dt className="eyebrow">User</dt>
      <dd className="font-mono text-xs wrap-anywhere text-ink">{identity.user}</dd>
      <dt className="eyebrow">Groups</dt>
      <dd className="font-mono text-xs wrap-anywhere text-ink">
        <ul>
          {identity.groups.map((group) => (
            <li key={group}>{group}</li>
          ))}
        </ul>
      </dd>
    </dl>
  );
}

/** A user as Kubernetes RBAC knows them, prefixes included. */
export interface Identity {
  readonly user: string;
  readonly groups: readonly string[];
}

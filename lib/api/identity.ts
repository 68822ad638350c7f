/** A user as Kubernetes RBAC knows them, prefixes included. */
export interface Identity {
  readonly user: string;
  readonly groups: readonly string[];
  /** Further attributes that some authorizers go by, such as Azure's `oid`. */
  readonly extra?: Readonly<Record<string, readonly string[]>>;
}

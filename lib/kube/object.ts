/**
 * A Kubernetes object as it was read. Only its identity is trusted: read everything else through `fields.ts`.
 * Objects are never changed in place, so what is derived from one may be cached by identity.
 */
export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly [field: string]: unknown };
  readonly [field: string]: unknown;
}

export function isKubeObject(value: unknown): value is KubeObject {
  if (typeof value !== 'object' || value === null) return false;
  const { apiVersion, kind, metadata } = value as Partial<KubeObject>;
  return (
    typeof apiVersion === 'string' &&
    typeof kind === 'string' &&
    typeof metadata?.name === 'string' &&
    (metadata.namespace == null || typeof metadata.namespace === 'string')
  );
}

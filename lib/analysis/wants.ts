import { DEPLOYMENT, type GroupKind } from '../kube/group-kind';
import type { Ref } from '../kube/ref';

/** What more the analysis wants read. Each answer replaces the one before, and is sorted. */
export interface Wants {
  /** Kinds beside those of Flux, with the namespaces that matter in case the whole cluster may not be listed. Never Secrets. */
  readonly kinds: readonly (GroupKind & { readonly namespaces: readonly string[] })[];
  /** The Pods of unhealthy or selected workloads, by label selector in the API server's syntax. */
  readonly pods: readonly { readonly namespace: string; readonly selector: string }[];
  /** The objects whose Events are wanted. */
  readonly events: readonly Ref[];
  /** The namespaces whose Warning Events are all wanted. */
  readonly eventsIn: readonly string[];
  /** The spokes that something applies to and, once they have answered, what is wanted of each. */
  readonly spokes?: readonly { readonly context: string; readonly wants: Wants | undefined }[];
}

export const NO_WANTS: Wants = { kinds: [], pods: [], events: [], eventsIn: [] };

/** Every analysis looks for Flux's controllers, so Deployments can be listed beside the Flux kinds and not after them. */
export const FIRST_WANTS: Wants = { ...NO_WANTS, kinds: [{ ...DEPLOYMENT, namespaces: [] }] };

import type { Coverage } from '../../kube/coverage';
import type { KubeObject } from '../../kube/object';
import type { NodeId } from '../../kube/ref';
import { spokeSuffix } from '../../kube/spoke-id';
import type { Analysis } from '../analyse';
import type { FluxEntry } from '../index/index-cluster';

/** A cluster that Flux reaches through a kubeConfig, as far as it has been read. */
export interface Spoke {
  readonly context: string;
  /** The Secrets or ConfigMaps that lead to it, as `namespace/name`. */
  readonly kubeConfigs: readonly string[];
  /** Absent while it has not answered, or is down. */
  readonly read?: { readonly objects: readonly KubeObject[]; readonly coverage: Coverage };
}

export interface AnalysedSpoke {
  readonly context: string;
  /** The hub's Flux objects that apply to it. */
  readonly appliers: readonly FluxEntry[];
  /** What its analysis was lent from the hub: those appliers and their controllers. */
  readonly lent: ReadonlySet<NodeId>;
  readonly analysis: Analysis | undefined;
}

/** What an id in a spoke's own analysis is called in the hub's Report. */
export const idInHub = ({ context, lent }: AnalysedSpoke, id: NodeId): NodeId =>
  lent.has(id) ? id : id + spokeSuffix(context);

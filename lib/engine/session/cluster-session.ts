import type { Clock } from '../../api/cluster-view';
import type { Connection } from '../../api/connection';
import type { Coverage } from '../../kube/coverage';
import type { NodeId } from '../../kube/ref';
import type { NodeDetail } from '../../report/node-detail';
import type { Report } from '../../report/report';

/** One cluster, analysed and kept current. It is unscoped: what it holds reaches a viewer only through `Clusters`. */
export interface ClusterSession {
  readonly name: string;
  readonly origin: Coverage['origin'];
  /** Undefined until the first complete read. It keeps its identity until a fact in it changes. */
  report(): Report | undefined;
  connection(): Connection;
  clock(): Clock;
  /** Selects the node for a while, so that its Pods and Events are read. */
  detail(id: NodeId): Promise<NodeDetail | undefined>;
  /**
   * The listener is called, synchronously, after each change of the Report, the connection or the clock's speed.
   * In the demo the recorded past arrives this way too, in a burst, with the clock set to each moment in turn.
   */
  subscribe(listener: () => void): () => void;
}

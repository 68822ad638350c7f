import type { Sentence } from '../../base/sentence';
import type { Failure } from '../../flux/failure';
import type { Condition } from '../../kube/conditions';
import type { Health } from '../../kube/health/health';
import type { PodRefusal } from '../../kube/health/pod-creation';
import type { PodTrouble } from '../../kube/health/pods';
import type { Target } from '../../kube/ref';
import type { ReportNode, State } from '../../report/report';
import type { FailingPods } from '../edges/remediation';
import type { SilentRefusal } from '../index/controllers';
import type { Tracer } from '../tracers/tracer';

/** What a controller should have done by now. */
export type OverdueStep = 'first-run' | 'new-generation' | 'new-revision' | 'retry' | 'timeout' | 'interval';

/** Why a node is in its state: what its cause is written from, should it be one. */
export type Why =
  | { readonly is: 'plain' | 'remote' | 'unseen' | 'forbidden' | 'missing' | 'expected' }
  | { readonly is: 'traced'; readonly tracer: Tracer }
  | { readonly is: 'refused'; readonly refusal: SilentRefusal }
  /** Its Pods cannot come up, and its action will end in a rollback or an uninstall. */
  | { readonly is: 'doomed'; readonly pods: FailingPods; readonly remedy: NonNullable<Failure['remedy']> }
  | { readonly is: 'own-error'; readonly error: Condition }
  | { readonly is: 'approval'; readonly plan: string }
  | { readonly is: 'may-come'; readonly makers: readonly Target[] }
  | { readonly is: 'working'; readonly timeoutAt: number | undefined }
  | { readonly is: 'awaiting-retry'; readonly retryAt: number | undefined }
  | { readonly is: 'failure'; readonly failure: Failure; readonly recovered: boolean }
  | { readonly is: 'overdue'; readonly what: OverdueStep; readonly due: number }
  | {
      readonly is: 'unhealthy';
      readonly health: Health;
      readonly troubles: readonly PodTrouble[];
      readonly refusal?: PodRefusal;
    };

/** What a node is when nothing blocks it. */
export interface NodeStatus {
  readonly state: State;
  readonly message: string | Sentence;
  readonly why: Why;
  readonly since?: number;
  readonly activity?: ReportNode['activity'];
}

export const PLAIN: Why = { is: 'plain' };

export const DECLARED: NodeStatus = { state: 'declared', message: 'Declared; it has no status here', why: PLAIN };

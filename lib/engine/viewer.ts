import type { Identity } from '../api/identity';
import type { Slice } from '../report/scope/scope';

/** Who a read is for. */
export interface Viewer {
  /** Absent in local mode, where the viewer sees whatever Holdup can read. For a link or an embed, its maker. */
  readonly identity?: Identity;
  /** Each narrows further what the identity may see. */
  readonly slices?: readonly Slice[];
  /** Set for the bearer of a link or an embed token, who gets no manifests. */
  readonly bearer?: true;
  /** Asked again while a stream is open. False once the session has ended or the link is revoked or expired. */
  readonly stillValid?: () => Promise<boolean>;
}

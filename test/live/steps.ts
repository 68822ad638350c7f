import { statusOf } from './checks';
import { FRONTEND } from './manifests';
import type { Step } from './story';

/**
 * When a commit changes the spec of `backend`, it may pass that commit once under its old spec, and let `frontend`
 * through. These steps bring `frontend` to its gate again.
 */
export const FRONTEND_WAITS: readonly Step[] = [
  { run: 'kubectl annotate kustomization frontend -n flux-system reconcile.fluxcd.io/requestedAt=now' },
  { until: statusOf(FRONTEND, /DependencyNotReady/) },
];

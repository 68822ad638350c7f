import { ago, condition, deployment } from './objects';

/** What every analysis wants read. */
export const FLUX_CONTROLLERS = { group: 'apps', kind: 'Deployment', namespaces: ['flux-system'] };

/** A Deployment as `flux install` makes it. */
export function controller(
  name,
  { up = true, args = [], path = `flux-system/${name}`, tag = 'v1.6.0', since = 20 } = {},
) {
  const made = deployment(path, up, {
    creationTimestamp: ago(7200),
    labels: { 'app.kubernetes.io/part-of': 'flux', 'app.kubernetes.io/component': name },
  });
  made.spec.template.spec = { containers: [{ name: 'manager', image: `ghcr.io/fluxcd/${name}:${tag}`, args }] };
  made.status.conditions = [condition('Available', up ? 'True' : 'False', '', '', { lastTransitionTime: ago(since) })];
  return made;
}

export const CONTROLLER = (name) => `Deployment.apps/flux-system/${name}`;

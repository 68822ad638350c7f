import { chart, deployment, job, kustomization, platform, release } from '../manifests';
import type { Story } from '../story';

const repository = {
  ...platform({
    root: [kustomization('reports', { dependsOn: [{ name: 'frontend' }] })],
    backend: [release('database'), release('api', { dependsOn: [{ name: 'database' }] })],
  }),
  ...chart('database', [deployment('database', 'database:16')]),
  ...chart('api', [
    deployment('api', 'api:1.0'),
    job('migrate', 'migrate:1.0', { annotations: { 'helm.sh/hook': 'pre-install' } }),
  ]),
  'reports/all.yaml': [deployment('reports', 'reports:1.0')],
};

export default {
  about: 'Three layers come up, with ordered releases, a hook and a slow database. Nothing needs a person.',
  start: [{ images: { database: 'starts-slowly' } }, { commit: repository }],
} satisfies Story;

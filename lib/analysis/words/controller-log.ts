import { say } from '../../base/sentence';
import { kubectl, kubectlList } from '../../kube/kubectl';
import type { Target } from '../../kube/ref';
import type { FixStep } from '../../report/report';
import { run } from './explanation';

export const readControllerLog = (deployment: Target): FixStep =>
  run(
    say`Check that the controller runs, and read its log:`,
    `${kubectlList('pods', deployment.namespace)} && ${kubectl('logs', deployment, '--tail=50')}`,
    deployment,
  );

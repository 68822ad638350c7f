import { say } from '../../base/sentence';
import { kubectl, kubectlList } from '../../kube/kubectl';
import type { Target } from '../../kube/ref';
import type { FixStep } from '../../report/report';
import type { ClusterIndex } from '../index/cluster-index';
import { isNotInstalled } from '../index/controllers';
import { run } from './explanation';

export const readControllerLog = (index: ClusterIndex, deployment: Target): FixStep =>
  isNotInstalled(index, deployment)
    ? run(say`Install the controller the same way that Flux was installed. To see which controllers run:`, 'flux check')
    : run(
        say`Check that the controller runs, and read its log:`,
        `${kubectlList('pods', deployment.namespace)} && ${kubectl('logs', deployment, '--tail=50')}`,
        deployment,
      );

import type { Observation } from '../input';
import { ClusterError } from './cluster-error';
import { ClusterInput, type ClusterOptions } from './cluster-input';
import { kubeconfigFiles, readKubeconfig, type Kubeconfig } from './connect/kubeconfig-files';
import { isInPod, SERVICE_ACCOUNT_FOLDER, targetOfContext, targetOfPod } from './connect/target';

export interface OpenOptions extends ClusterOptions {
  readonly kubeconfig?: string;
  readonly contexts?: readonly string[];
  readonly allContexts?: boolean;
  /** Takes the place of the context's name when there is one cluster. */
  readonly clusterName?: string;
  readonly serviceAccountFolder?: string;
}

/** A cluster that a flag chose. Its observations name the context, so that printed commands do too. */
class ChosenCluster extends ClusterInput {
  constructor(
    private readonly context: string,
    ...cluster: ConstructorParameters<typeof ClusterInput>
  ) {
    super(...cluster);
  }

  override observe(): Observation | undefined {
    const observation = super.observe();
    return observation && { ...observation, context: this.context };
  }
}

function readIfValid(files: readonly string[]): Kubeconfig | undefined {
  try {
    return readKubeconfig(files);
  } catch (error) {
    if (error instanceof ClusterError) return undefined;
    throw error;
  }
}

/**
 * One input a context, or undefined when there is no kubeconfig at all and no Pod around. A kubeconfig that is broken
 * gives an input that fails with the reason, and that recovers once the file is fixed.
 */
export function openClusters(options: OpenOptions): ClusterInput[] | undefined {
  const { kubeconfig, contexts = [], allContexts, clusterName, serviceAccountFolder } = options;
  const files = kubeconfigFiles(kubeconfig);
  if (files.length === 0 && contexts.length === 0) {
    const readPod = () => targetOfPod(serviceAccountFolder ?? SERVICE_ACCOUNT_FOLDER);
    if (isInPod()) return [new ClusterInput(clusterName ?? 'in-cluster', readPod, options)];
    if (!allContexts) return undefined;
  }

  const first = readIfValid(files);
  const named = [...new Set(allContexts ? (first?.contexts.keys() ?? contexts) : contexts)];
  return (named.length ? named : [first?.currentContext ?? '']).map((chosen, _, { length }) => {
    let context = chosen;
    let unused = first;
    function readTarget() {
      if (files.length === 0) {
        throw new ClusterError('There is no kubeconfig.', { hint: 'Name one with --kubeconfig or KUBECONFIG.' });
      }
      const config = unused ?? readKubeconfig(files);
      unused = undefined;
      // Once chosen, it stays: `kubectl config use-context` must not put another cluster under this name.
      context ||= config.currentContext;
      return targetOfContext(config, context);
    }
    const name = (length === 1 && clusterName) || chosen || 'cluster';
    return named.length
      ? new ChosenCluster(chosen, name, readTarget, options)
      : new ClusterInput(name, readTarget, options);
  });
}

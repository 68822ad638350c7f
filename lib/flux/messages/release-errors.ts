import { quote, say } from '../../base/sentence';
import { type ErrorRule, gist } from './diagnosis';
import { unknownKind } from './errors';
import { isHookFailure, isWaitFailure, waitInWords } from './health';

const RELEASE_ACTIONS: Readonly<Record<string, string>> = {
  InstallFailed: 'failed to install',
  UpgradeFailed: 'failed to upgrade',
  TestFailed: 'failed its tests',
  RollbackFailed: 'failed to roll back',
  UninstallFailed: 'failed to uninstall',
};

function adviceOn(reason: string, message: string) {
  if (reason === 'TestFailed')
    return say`Read the log of the test's Pod, then correct the values or chart, and commit.`;
  if (isHookFailure(message)) return say`Read the log of the hook's Job, then correct the values or chart, and commit.`;
  if (message.includes('invalid ownership metadata'))
    return say`An object in the chart already exists. If something else manages it, rename it or leave it out of the chart. If not, give it the Helm labels and annotations that the error lists, and this release adopts it.`;
  return isWaitFailure(message)
    ? say`Find out from the namespace's Events why its workloads did not come up, then correct its values or chart, or raise spec.timeout.`
    : say`Correct its values or chart, and commit.`;
}

export const releaseError: ErrorRule = (flux, { reason, message }) =>
  Object.hasOwn(RELEASE_ACTIONS, reason) && {
    fault: say`${RELEASE_ACTIONS[reason] ?? ''}: ${isWaitFailure(message) ? waitInWords(flux, message) : gist(flux, message || reason)}`,
    advice: adviceOn(reason, message),
  };

export const isOfStoredRelease = (message: string): boolean =>
  /from current release manifest|current release manifest contains removed/.test(message);

/** Helm must read the release that it stored before it can replace it, so no change to the chart helps. */
export const staleManifest: ErrorRule = (flux, { message }) =>
  isOfStoredRelease(message) && {
    fault: say`cannot be upgraded, because its installed release contains ${quote(flux.id, unknownKind(message)?.kind || 'a kind')}, which the cluster no longer serves`,
    advice: say`Remove that kind from the stored release with Helm's mapkubeapis plugin, or install its CRD again for one upgrade.`,
  };

import { quote, say } from '../../base/sentence';
import type { ErrorRule } from './diagnosis';

const IMMUTABLE =
  /field is immutable|is immutable after creation|updates to statefulset spec for fields other than|may not change once set|cannot change roleRef/;

/** What deleting an object costs, for the kinds where that is more than a moment's absence. */
const CAUTIONS = new Map([
  ['PersistentVolumeClaim', ' That loses the data on its volume.'],
  ['PersistentVolume', ' That may lose its data.'],
  ['StatefulSet', ' With --cascade=orphan its Pods keep running meanwhile.'],
  ['Deployment', ' Its Pods stop meanwhile.'],
  ['DaemonSet', ' Its Pods stop meanwhile.'],
  ['Service', ' It may get another address.'],
  ['CustomResourceDefinition', ' That deletes every object of its kind.'],
]);

/** Any other kind may stand for a database or a cloud resource. */
const SAFE_TO_RECREATE = new Set(['Job', 'ConfigMap', 'Secret', 'RoleBinding', 'ClusterRoleBinding', 'StorageClass']);
const UNKNOWN_COST = ' Find out first what is deleted with it, such as data or cloud resources.';

/** The API server's error holds the whole rejected value, so only the object and the field are taken from it. */
export const immutableError: ErrorRule = (flux, { message }) => {
  if (!IMMUTABLE.test(message)) return undefined;
  const [, kind = '', name, field] =
    /\b([A-Z]\w+)(?:\.[a-z\d.-]+)? \\?"([^"\\]+)\\?" is invalid: \[?([\w.[\]]+):/.exec(message) ?? [];
  const what = name ? quote(flux.id, `${field === 'spec' ? 'part of the spec' : field} of ${kind} ${name}`) : 'a field';
  const isSafe = SAFE_TO_RECREATE.has(kind);
  const caution = isSafe ? '' : (CAUTIONS.get(kind) ?? UNKNOWN_COST);
  const orForce =
    flux.rules.applies?.buildsPath && isSafe
      ? ' The annotation kustomize.toolkit.fluxcd.io/force: enabled makes Flux do that automatically.'
      : '';
  return {
    fault: say`changes ${what}, but that field is immutable`,
    advice: say`Revert the change, or delete that object so that it is recreated.${caution}${orForce}`,
  };
};

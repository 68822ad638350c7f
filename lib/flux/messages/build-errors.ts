import { quote, say } from '../../base/sentence';
import { text } from '../../kube/fields';
import type { FluxObject } from '../flux-object';
import { type ErrorRule, gist } from './diagnosis';
import { failsToDownload } from './gates';

const pathOf = (flux: FluxObject) => quote(flux.id, text(flux.spec.path) || './');

export const unsetVariable = (message: string): string | undefined =>
  /variable not set \(strict mode\): \\?"(\w+)/.exec(message)?.[1];

export const doesNotBuild = (message: string): boolean =>
  /^kustomization path not found|kustomize build failed|failed to decode Kubernetes YAML/.test(message);

export const BUILD_ERRORS: readonly ErrorRule[] = [
  (flux, { reason, message }) =>
    failsToDownload(reason, message) && {
      fault: say`cannot download its artifact from source-controller: ${gist(flux, message.split(': ').at(-1) ?? '')}`,
      advice: say`Check that source-controller runs, and that no network policy stops the other controllers from reaching it.`,
    },
  (flux, { message }) =>
    message.startsWith('kustomization path not found') && {
      fault: say`points at path ${pathOf(flux)}, which is not in its source`,
      advice: say`Correct spec.path, or add that folder to the source.`,
    },
  (flux, { message }) => {
    const file = /accumulating resources from '([^']+)': open [^']+: no such file/.exec(message)?.[1];
    return (
      !!file && {
        fault: say`cannot build ${pathOf(flux)}: it lists ${quote(flux.id, file)}, which does not exist`,
        advice: say`Add the file, or remove it from kustomization.yaml.`,
      }
    );
  },
  (flux, { message }) => {
    const name = unsetVariable(message);
    return (
      !!name && {
        fault: say`uses variable ${quote(flux.id, name)}, which is not set`,
        advice: say`Define it in this Kustomization's postBuild, or escape it with a second $ if it is meant literally.`,
      }
    );
  },
  (_, { message }) =>
    message.includes('is SOPS encrypted') && {
      fault: say`contains a SOPS-encrypted file but has no spec.decryption`,
      advice: say`Add spec.decryption, with provider sops and the secretRef of the key.`,
    },
  (flux, { message }) =>
    message.includes('decryption failed') && {
      fault: say`cannot decrypt a file: ${gist(flux, message)}`,
      advice: say`Check that its decryption Secret holds a key that the file was encrypted for.`,
    },
  (flux, { reason, message }) =>
    reason === 'BuildFailed' && {
      fault: say`cannot build${flux.rules.applies?.buildsPath ? say` ${pathOf(flux)}` : ''}: ${gist(flux, message)}`,
      advice: say`Correct the manifests so that they build, and commit.`,
    },
];

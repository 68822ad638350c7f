import { text } from '../../../kube/fields';
import type { FluxVertex } from '../../graph/graph';
import { quote, say } from '../../../report/sentence';
import { gist, type Rule } from './rule';

const pathOf = (vertex: FluxVertex) => quote(vertex.id, text(vertex.known.flux.spec.path) || './');

export const BUILD_RULES: readonly Rule[] = [
  (vertex, { reason, message }) =>
    reason === 'ArtifactFailed' &&
    /failed to download|\/\/source-controller/.test(message) && {
      fault: say`cannot download its artifact from source-controller: ${gist(vertex, message.split(': ').at(-1) ?? '')}`,
      advice: say`Check that source-controller runs, and that no network policy keeps the other controllers from it.`,
    },
  (vertex, { message }) =>
    message.startsWith('kustomization path not found') && {
      fault: say`points at path ${pathOf(vertex)}, which is not in its source`,
      advice: say`Correct spec.path, or add that folder to the source.`,
    },
  (vertex, { message }) => {
    const file = /accumulating resources from '([^']+)': open [^']+: no such file/.exec(message)?.[1];
    return (
      !!file && {
        fault: say`cannot build ${pathOf(vertex)}: it lists ${quote(vertex.id, file)}, which does not exist`,
        advice: say`Add the file, or take it out of kustomization.yaml.`,
      }
    );
  },
  (vertex, { message }) => {
    const name = /variable not set \(strict mode\): \\?"(\w+)/.exec(message)?.[1];
    return (
      !!name && {
        fault: say`uses variable ${quote(vertex.id, name)}, which is not set`,
        advice: say`Define it in this Kustomization's postBuild, or write $$ to keep the text as it is.`,
      }
    );
  },
  (_, { message }) =>
    message.includes('is SOPS encrypted') && {
      fault: say`holds a SOPS-encrypted file and has no decryption set`,
      advice: say`Add spec.decryption, with provider sops and the secretRef of the key.`,
    },
  (vertex, { message }) =>
    message.includes('decryption failed') && {
      fault: say`cannot decrypt a file: ${gist(vertex, message)}`,
      advice: say`Check that its decryption Secret holds a key that the file was encrypted for.`,
    },
  (vertex, { reason, message }) =>
    reason === 'BuildFailed' && {
      fault: say`cannot build${vertex.target.kind === 'Kustomization' ? say` ${pathOf(vertex)}` : ''}: ${gist(vertex, message)}`,
      advice: say`Correct the manifests so that they build, and commit.`,
    },
];

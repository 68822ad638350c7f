// Commands are printed for a person to run, never run. Every word that came from a cluster is quoted.
import { isSecret, kindKey } from '../kube/group-kind';
import type { Ref } from '../kube/ref';
import type { FluxObject } from './flux-object';
import { OPERATOR_GROUP } from './groups';
import { fluxKindOf } from './kinds';
import { isFirstHelmApi } from './kinds/helm-release';

function word(value: string): string {
  const printable = value.replace(/\p{Cc}/gu, '');
  return /^[\w@%+=:,./-]+$/.test(printable) ? printable : `'${printable.replaceAll("'", `'\\''`)}'`;
}

const command = (...words: string[]) => words.map(word).join(' ');
const inNamespace = ({ namespace }: Ref) => (namespace ? ['-n', namespace] : []);

export const kubectl = (verb: string, ref: Ref, ...more: string[]): string =>
  command('kubectl', ...verb.split(' '), `${kindKey(ref).toLowerCase()}/${ref.name}`, ...inNamespace(ref), ...more);

function flux(verb: string, ref: Ref, ...more: string[]): string | undefined {
  const noun = fluxKindOf(ref)?.commands.noun;
  return noun && command('flux', verb, ...noun.split(' '), ref.name, ...inNamespace(ref), ...more);
}

export const reconcileCommand = (ref: Ref, ...flags: string[]): string =>
  flux('reconcile', ref, ...flags) ??
  `${kubectl('annotate', ref, '--overwrite')} reconcile.fluxcd.io/requestedAt="$(date +%s)"`;

export function resumeCommand(object: FluxObject): string {
  if (object.spec.suspend !== true || object.group === OPERATOR_GROUP) {
    return kubectl('annotate', object, '--overwrite', `${object.group}/reconcile=enabled`);
  }
  return flux('resume', object) ?? kubectl('patch', object, '--type=merge', '-p', '{"spec":{"suspend":false}}');
}

/** `--reset` came with Flux 2.2. Before it, a new generation is the only way to get the retries back. */
export const resetCommand = (release: FluxObject): string =>
  isFirstHelmApi(release)
    ? `${flux('suspend', release)} && ${flux('resume', release)}`
    : reconcileCommand(release, '--reset');

export const createCommand = (ref: Ref, ...more: string[]): string =>
  command(
    'kubectl',
    'create',
    ...(isSecret(ref) ? ['secret', 'generic'] : [ref.kind.toLowerCase()]),
    ref.name,
    ...inNamespace(ref),
    ...more,
  );

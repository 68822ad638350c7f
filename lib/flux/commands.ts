import { kubectl, operands, shellCommand } from '../kube/kubectl';
import type { Ref } from '../kube/ref';
import type { FluxObject } from './flux-object';
import { fluxKindOf } from './kinds';
import { isFirstHelmApi } from './kinds/helm-release';

function flux(verb: string, ref: Ref, ...more: string[]): string | undefined {
  const noun = fluxKindOf(ref)?.commands.noun;
  return noun && shellCommand('flux', verb, ...noun.split(' '), ...operands(ref.name, ref, more));
}

/** `--with-source` fails on a source that the `flux` CLI cannot reconcile, such as an ExternalArtifact. */
export function sourceFlags({ rules, sources: [source] }: FluxObject): string[] {
  return rules.commands.takesWithSource && source && fluxKindOf(source)?.commands.noun ? ['--with-source'] : [];
}

const suspendCommand = (ref: Ref): string =>
  flux('suspend', ref) ?? kubectl('patch', ref, '--type=merge', '-p', '{"spec":{"suspend":true}}');

export const reconcileCommand = (ref: Ref, ...flags: string[]): string =>
  flux('reconcile', ref, ...flags) ??
  `${kubectl('annotate', ref, '--overwrite')} reconcile.fluxcd.io/requestedAt="$(date +%s)"`;

export function resumeCommand(object: FluxObject): string {
  const annotation = object.rules.progress.suspendAnnotation;
  if (annotation) return kubectl('annotate', object, '--overwrite', `${annotation}=enabled`);
  return flux('resume', object) ?? kubectl('patch', object, '--type=merge', '-p', '{"spec":{"suspend":false}}');
}

/** `--reset` came with Flux 2.2. Before it, a new generation is the only way to get the retries back. */
export const resetCommand = (release: FluxObject): string =>
  isFirstHelmApi(release)
    ? `${suspendCommand(release)} && ${flux('resume', release)}`
    : reconcileCommand(release, '--reset');

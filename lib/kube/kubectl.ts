import { isSecret } from './group-kind';
import type { Ref } from './ref';

// Commands are printed for a person to run, never run. Every word that came from a cluster is quoted.

function word(value: string): string {
  const printable = value.replace(/\p{Cc}/gu, '');
  return /^[\w@%+=:,./-]+$/.test(printable) ? printable : `'${printable.replaceAll("'", `'\\''`)}'`;
}

export const shellCommand = (...words: string[]) => words.map(word).join(' ');
/** What a command acts on, with its flags. A name that starts with `-` goes last, behind `--`, so that it is no flag. */
export function operands(name: string, { namespace }: Pick<Ref, 'namespace'>, flags: readonly string[]): string[] {
  const all = [
    ...(!namespace ? [] : namespace.startsWith('-') ? [`--namespace=${namespace}`] : ['-n', namespace]),
    ...flags,
  ];
  return name.startsWith('-') ? [...all, '--', name] : [name, ...all];
}

/** With its group, since another kind may have the same name: on k3s, `helmchart` is Rancher's. */
const kubectlName = ({ group, kind, name }: Ref) => `${kind.toLowerCase()}${group && `.${group}`}/${name}`;

export const kubectl = (verb: string, ref: Ref, ...more: string[]): string =>
  shellCommand('kubectl', ...verb.split(' '), ...operands(kubectlName(ref), ref, more));

export const kubectlList = (resource: string, namespace: string, ...more: string[]): string =>
  shellCommand('kubectl', 'get', ...operands(resource, { namespace }, more));

export const createCommand = (ref: Ref, ...more: string[]): string =>
  shellCommand(
    'kubectl',
    'create',
    ...(isSecret(ref) ? ['secret', 'generic'] : [ref.kind.toLowerCase()]),
    ...operands(ref.name, ref, more),
  );

/** Each command of a line with this context, unless it has one. What stands in quotes is passed over. */
export const withContext = (line: string, context: string): string =>
  line.replace(/\\.|'[^']*'|(?<=^|&& |\| )(kubectl|flux)(?= (?!'?--context=))/g, (found, program?: string) =>
    program ? shellCommand(program, `--context=${context}`) : found,
  );

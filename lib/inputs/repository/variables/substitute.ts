import type { BuildFault, VariableUse } from '@/lib/analysis/findings/repository/build-record';
import { perObject } from '@/lib/base/collections';
import { KUSTOMIZE_GROUP } from '@/lib/flux/groups';
import { at, text } from '@/lib/kube/fields';
import { isSecret } from '@/lib/kube/group-kind';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { refOf } from '@/lib/kube/ref';
import { parseYaml } from '../../dump/parse-yaml';
import { ReadError } from '../../dump/read-error';
import { lineOf } from '../checkout/locate';
import type { Built } from '../kustomize/builder';
import { envsubst } from './envsubst';
import { SubstitutionError } from './parse-expressions';
import { lookupIn, type Variables } from './variables';

const OPT_OUT = `${KUSTOMIZE_GROUP}/substitute`;
const ESCAPE = `Escape it as $\${...}, or give the object the annotation ${OPT_OUT}: disabled.`;

export interface Substituted {
  /** One for each that was built. An object that Flux would refuse stays as it was, so that what it leads to is checked. */
  readonly objects: readonly KubeObject[];
  /** The first use of each variable that has neither a value nor a default that would be applied. */
  readonly unfilled: readonly VariableUse[];
  readonly failure?: BuildFault;
}

const optsOut = ({ metadata }: KubeObject) =>
  [at(metadata.labels, OPT_OUT), at(metadata.annotations, OPT_OUT)].map(text).includes('disabled');

/** Clusters that share a build mostly fill it in alike. */
const parsedFillings = perObject((_: KubeObject) => new Map<string, KubeObject | undefined>());

/** A Kustomization's `postBuild`, done on all that it built. */
export function substitute(built: readonly Built[], variables: Variables): Substituted {
  const lookup = lookupIn(variables);
  const unfilled = new Map<string, VariableUse>();
  let failure = built.some(({ object }) => !optsOut(object)) ? invalidName(variables) : undefined;

  const objects = built.map((item) => {
    const { object, yaml } = item;
    if (yaml === undefined || optsOut(object)) return object;
    let isWhole = true;
    try {
      const filled = envsubst(yaml, lookup, (name) => {
        isWhole = false;
        if (!unfilled.has(name) && !Object.hasOwn(variables.values, name))
          unfilled.set(name, { name, location: locationOf(item, `\${${name}`) });
      });
      if (variables.substitutes === 'no' || filled === yaml) return object;
      const parsed = parsedFillings(object);
      if (!parsed.has(filled)) parsed.set(filled, parseYaml(filled, { lenient: true }).find(isKubeObject));
      return parsed.get(filled) ?? object;
    } catch (error) {
      if (error instanceof SubstitutionError) failure ??= refused(item, error);
      else if (!(error instanceof ReadError)) throw error;
      // The real values of the variables that were left may well make it YAML, and Go's parser takes any tag.
      else if (isWhole && !error.message.includes('tag')) failure ??= noLongerYaml(item);
      return object;
    }
  });
  return { objects, unfilled: [...unfilled.values()], failure: variables.substitutes === 'yes' ? failure : undefined };
}

function locationOf({ file }: Built, words: string) {
  const line = file && lineOf(file, words);
  return file && line ? { file: file.name, line } : undefined;
}

const nameOf = ({ object }: Built) => `${object.kind} ${object.metadata.name}`;

function invalidName({ values }: Variables): BuildFault | undefined {
  const name = Object.keys(values).find((key) => !/^[_a-z]\w*$/i.test(key));
  if (name === undefined) return undefined;
  return {
    reason: `its postBuild has a variable named ${name}, which Flux refuses even if nothing uses it`,
    advice: 'Rename it: a name has only letters, digits and underscores, and does not begin with a digit.',
  };
}

function refused(item: Built, { message, start }: SubstitutionError): BuildFault {
  const [written = '${'] = /^\$\{[\w.#!@*:[\]-]*\}?/.exec(item.yaml?.slice(start, start + 60) ?? '') ?? [];
  // What looks like an expression in a Secret may be part of a password.
  const shown = isSecret(refOf(item.object)) ? 'a ${...}' : written;
  return {
    reason: `Flux cannot substitute ${shown} in ${nameOf(item)} (${message})`,
    location: locationOf(item, written),
    advice: ESCAPE,
  };
}

const noLongerYaml = (item: Built): BuildFault => ({
  reason: `${nameOf(item)} is not valid YAML once its variables are filled in`,
  location: locationOf(item, '${'),
  advice: 'Put quotes into the value of the variable itself: kustomize removes the quotes around ${...}.',
});

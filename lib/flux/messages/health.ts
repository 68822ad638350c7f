import { quote, say, type Sentence } from '../../base/sentence';
import { text } from '../../kube/fields';
import { pathOf, type Ref } from '../../kube/ref';
import type { FluxObject } from '../flux-object';
import { gist } from './diagnosis';

// What a failed wait for health says, in the wordings of Flux 2.0 to 2.9.

/** An object as a message names it: without its group. */
export interface NamedObject {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  /** The kstatus result that the controller saw, where it says. */
  readonly status: string;
}

function named(reference: string, status: string): NamedObject {
  const [kind = '', first = '', second] = reference.split('/');
  return second === undefined
    ? { kind, namespace: '', name: first, status }
    : { kind, namespace: first, name: second, status };
}

const REFERENCE = String.raw`\b[A-Z]\w{0,80}(?:/[\w.:@-]{1,253}){1,2}`;
const WITH_STATUS = new RegExp(`(${REFERENCE}) status: '(\\w+)'`, 'g');
const WITHOUT_STATUS = new RegExp(`can't determine status for (${REFERENCE})`, 'g');
const HELM_NOT_READY =
  /resource not ready, name: ([\w.-]+), kind: (\w+), status: (\w+)|resource ([A-Z]\w+\/[\w./-]+) not ready\. status: (\w+)/g;

/** The health targets that a failure names. */
export function namedHealthTargets(message: string, releaseNamespace: string): NamedObject[] {
  const hook = /\bjob ([a-z0-9][\w.-]*) failed/.exec(message)?.[1];
  return [
    ...[...message.matchAll(WITH_STATUS)].map(([, reference = '', status = '']) => named(reference, status)),
    ...[...message.matchAll(WITHOUT_STATUS)].map(([, reference = '']) => named(reference, 'Unknown')),
    ...[...message.matchAll(HELM_NOT_READY)].map(([, name, kind, status, reference, other]) =>
      named(reference ?? `${kind}/${releaseNamespace}/${name}`, status ?? other ?? ''),
    ),
    ...(hook ? [named(`Job/${releaseNamespace}/${hook}`, 'Failed')] : []),
  ];
}

const WAIT_FAILURE =
  /timeout waiting for:|failed early due to stalled|timed out waiting for the condition|context deadline exceeded|client rate limiter Wait|not ready[,.] (name|status):|\bjob (\S+ )?failed|retries exhausted/;

/** Whether an action failed in its wait for health, and not before. */
export const isWaitFailure = (message: string): boolean =>
  WAIT_FAILURE.test(message) && !/failed calling webhook|dry-run failed|(Get|Post|Patch) \\?"https?:/.test(message);

/** Helm waits for its hooks apart from, and before or after, the objects of the release. */
export const isHookFailure = (message: string): boolean =>
  /failed (pre|post)-(install|upgrade)|(pre|post)-\w+ hooks? failed/.test(message);

/** The wait ended on the check itself, or does not say how, so the targets' health now proves nothing. */
export const blamesNoTarget = (message: string): boolean =>
  /forbidden|namespace is not set|can't determine status|retries exhausted/.test(message);

export const lacksNamespace = (message: string): boolean => message.includes('namespace is not set');

export const reportsStatusOf = (message: string, target: Ref): boolean =>
  message.includes(`${target.kind}/${pathOf(target)} status`);

/** How a wait ended. "client rate limiter Wait returned an error" is Helm's way to say that it timed out. */
export function waitInWords(flux: FluxObject, message: string): Sentence {
  const named = namedHealthTargets(message, text(flux.spec.targetNamespace) || flux.namespace);
  const [first] = named;
  if (!first)
    return isWaitFailure(message) ? say`it timed out waiting for what it applied` : say`${gist(flux, message)}`;
  const what = quote(flux.id, `${first.kind} ${pathOf(first)}${named.length > 1 ? ' and others' : ''}`);
  return first.status === 'Failed' ? say`${what} failed` : say`it timed out waiting for ${what}`;
}

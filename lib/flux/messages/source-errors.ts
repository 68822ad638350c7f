import { quote, say } from '../../base/sentence';
import { text } from '../../kube/fields';
import type { Failure } from '../failure';
import { type ErrorRule, gist } from './diagnosis';
import { briefly, quoted } from './tidy';

/** The steps in front of an error that name nothing. */
const WRAPPERS = /^((failed to [\w ]+|chart pull error): )+/;

export const isSignatureFailure = ({ reason }: Failure): boolean =>
  reason === 'VerificationError' || reason === 'InvalidCommitSignature';

export const SOURCE_ERRORS: readonly ErrorRule[] = [
  (flux, { message }) => {
    const ref = /couldn't find remote ref \\?"([^"\\]+)/.exec(message)?.[1];
    return (
      !!ref && {
        fault: say`asks for ${quote(flux.id, ref)}, which the remote does not have`,
        advice: say`Correct spec.ref, or push that branch or tag.`,
      }
    );
  },
  (flux, { reason, message }) => {
    if (
      reason !== 'InvalidChartReference' &&
      !/no chart (name|version) found|no '[^']+' chart with version/.test(message)
    )
      return undefined;
    const { chart, version } = flux.spec;
    const wanted = quote(flux.id, `${text(chart)}${text(version) && version !== '*' ? ` ${text(version)}` : ''}`);
    return {
      fault: say`cannot find chart ${wanted} in its source`,
      advice: say`Correct the chart's name or version in the HelmRelease.`,
    };
  },
  (flux, failure) =>
    isSignatureFailure(failure) && {
      fault: say`cannot verify the signature of what it fetched: ${quoted(flux, failure.message.split(': ').at(-1) ?? '')}`,
      advice: say`Sign it with a key that spec.verify trusts, or add the signer's key there.`,
    },
  (flux, { message }) =>
    /MANIFEST_UNKNOWN|no match found for semver/.test(message) && {
      fault: say`asks for a version that the remote does not have: ${quoted(flux, message.split(/https?:\/\/\S+: /).at(-1) ?? '')}`,
      advice: say`Correct spec.ref, or push that version.`,
    },
  (flux, { message }) =>
    message.includes('knownhosts: ') && {
      fault: say`does not trust the SSH host key of its remote: ${quoted(flux, message.slice(message.lastIndexOf('knownhosts: ')))}`,
      advice: say`Check the host key against the one that the provider publishes, then update known_hosts in its Secret.`,
    },
  (flux, { reason, message }) =>
    (reason === 'AuthenticationFailed' ||
      /authentication|authorization failed|unable to authenticate|\b40[13] |UNAUTHORIZED|DENIED/.test(message)) && {
      fault: say`is refused by its remote: ${briefly(flux, message.split(/'[a-z]+:\/\/[^']+': |https?:\/\/\S+ : /).at(-1) ?? '')}`,
      advice: say`Check that it has credentials, that they have not expired, and that they give access to that URL.`,
    },
  (flux, { message }) => ({
    fault: say`${flux.rules.messages.failureVerb}: ${gist(flux, message.replace(WRAPPERS, ''))}`,
    advice: say`Check its URL and reference, and that the remote is up.`,
  }),
];

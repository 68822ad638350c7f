import { quote, say } from '../../base/sentence';
import { groupOf, isBuiltIn } from '../../kube/group-kind';
import { type ErrorRule, gist } from './diagnosis';
import { failedWebhook, unknownKind } from './errors';
import { forbiddenError } from './forbidden';
import { waitInWords } from './health';
import { immutableError } from './immutable';
import { briefly, quoted } from './tidy';

export const APPLY_ERRORS: readonly ErrorRule[] = [
  (flux, { message }) => {
    const unknown = unknownKind(message);
    if (!unknown) return undefined;
    const kind = quote(flux.id, `${unknown.kind ? `${unknown.kind} of ` : ''}${unknown.apiVersion}`);
    return {
      fault: say`applies kind ${kind}, which the cluster does not serve`,
      advice: isBuiltIn(groupOf(unknown.apiVersion))
        ? say`Move it to an apiVersion that this Kubernetes serves.`
        : say`Install its CRD from another ${flux.kind} that this one depends on, or correct the apiVersion.`,
    };
  },
  (flux, { message }) => {
    const object = /^(\S+) namespace not specified/.exec(message)?.[1];
    return (
      !!object &&
      !message.includes('namespaces "') && {
        fault: say`applies ${quote(flux.id, object)}, which has no namespace`,
        advice: say`Give it metadata.namespace, or set spec.targetNamespace.`,
      }
    );
  },
  (flux, { reason, message }, isNamespaced) => {
    const bare = flux.healthChecks.find(
      (target) => !target.namespace && (isNamespaced(target) || message.includes('namespace is not set')),
    );
    return (
      reason === 'HealthCheckFailed' &&
      !flux.waits &&
      !!bare &&
      /namespace is not set|can't determine status/.test(message) && {
        fault: say`health-checks ${quote(flux.id, `${bare.kind} ${bare.name}`)} without a namespace, which Flux never fills in`,
        advice: say`Add namespace to that entry of spec.healthChecks.`,
      }
    );
  },
  (flux, { message }) => {
    const webhook = /admission webhook \\?"([^"\\]+)\\?" denied the request:?\s*([\s\S]*)/.exec(message);
    return (
      !!webhook && {
        fault: say`was refused by webhook ${quote(flux.id, webhook[1] ?? '')}: ${briefly(flux, webhook[2] ?? '')}`,
        advice: say`Change the manifest to meet the policy, or ask its owner for an exception.`,
      }
    );
  },
  (flux, { message }) => {
    const webhook = failedWebhook(message)?.webhook;
    return (
      !!webhook && {
        fault: say`cannot get an answer from webhook ${quote(flux.id, webhook)}: ${quoted(flux, message.split(/\?timeout=\w+\\?": /).at(-1) ?? '')}`,
        advice: say`Check the webhook's certificate, and that the API server can reach it.`,
      }
    );
  },
  forbiddenError,
  immutableError,
  (flux, { reason, message }) =>
    (reason === 'FeatureGateDisabled' || (reason === 'AccessDenied' && message.includes('feature gate'))) && {
      fault: say`uses a feature that is turned off: ${gist(flux, message)}`,
      advice: say`Turn it on with --feature-gates on ${flux.rules.controller}, or stop using it.`,
    },
  (flux, { reason, message }) =>
    reason === 'AccessDenied' && {
      fault: say`is not allowed to use an object that it refers to: ${gist(flux, message)}`,
      advice: say`Use a source in its own namespace, or ask whoever runs Flux to allow cross-namespace references.`,
    },
  (flux, { reason, message }) =>
    reason === 'InvalidCELExpression' && {
      fault: say`has a CEL expression that does not compile: ${quoted(flux, message.replace(/^.*configuration error: /, ''))}`,
      advice: say`Correct its readyExpr or healthCheckExprs.`,
    },
  (flux, { reason, message }) =>
    reason === 'ValuesError' && {
      fault: say`cannot read its values: ${gist(flux, message)}`,
      advice: say`Correct the key or its content, or the entry in spec.valuesFrom.`,
    },
  (flux, { reason, message }) =>
    reason === 'HealthCheckFailed' && {
      fault: say`failed its health check: ${waitInWords(flux, message)}`,
      advice: say`Check the objects that the message names.`,
    },
];

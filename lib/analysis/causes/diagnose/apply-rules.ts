import { groupOf, isBuiltIn } from '../../../flux/kinds';
import { failedWebhook, unknownKind } from '../../../flux/messages';
import { isNamespaced } from '../../edges/health-targets';
import { quote, say } from '../../../report/sentence';
import { quoted } from '../explanation';
import { gist, type Rule } from './rule';

export const APPLY_RULES: readonly Rule[] = [
  (vertex, { message }) => {
    const unknown = unknownKind(message);
    if (!unknown) return undefined;
    const kind = quote(vertex.id, `${unknown.kind ? `${unknown.kind} of ` : ''}${unknown.apiVersion}`);
    return {
      fault: say`applies kind ${kind}, which the cluster does not serve`,
      advice: isBuiltIn(groupOf(unknown.apiVersion))
        ? say`Move it to an apiVersion that this Kubernetes serves.`
        : say`Install its CRD from another ${vertex.target.kind} that this one depends on, or correct the apiVersion.`,
    };
  },
  (vertex, { message }) => {
    const object = /^(\S+) namespace not specified/.exec(message)?.[1];
    return (
      !!object &&
      !message.includes('namespaces "') && {
        fault: say`applies ${quote(vertex.id, object)}, which has no namespace`,
        advice: say`Give it metadata.namespace, or set spec.targetNamespace.`,
      }
    );
  },
  (vertex, { reason, message }, draft) => {
    const { flux } = vertex.known;
    const bare = flux.healthChecks.find(
      (target) => !target.namespace && (isNamespaced(draft, target) || message.includes('namespace is not set')),
    );
    return (
      reason === 'HealthCheckFailed' &&
      !flux.waits &&
      !!bare &&
      /namespace is not set|can't determine status/.test(message) && {
        fault: say`health-checks ${quote(vertex.id, `${bare.kind} ${bare.name}`)} without a namespace, which Flux never fills in`,
        advice: say`Add namespace to that entry of spec.healthChecks.`,
      }
    );
  },
  (vertex, { message }) => {
    const webhook = /admission webhook \\?"([^"\\]+)\\?" denied the request:?\s*([\s\S]*)/.exec(message);
    return (
      !!webhook && {
        fault: say`was refused by webhook ${quote(vertex.id, webhook[1] ?? '')}: ${quoted(vertex, webhook[2] ?? '')}`,
        advice: say`Change the manifest to meet the policy, or ask its owner for an exception.`,
      }
    );
  },
  (vertex, { message }) => {
    const webhook = failedWebhook(message)?.webhook;
    return (
      !!webhook && {
        fault: say`cannot get an answer from webhook ${quote(vertex.id, webhook)}: ${quoted(vertex, message.split(/\?timeout=\w+\\?": /).at(-1) ?? '')}`,
        advice: say`Check the webhook's certificate, and that the API server can reach it.`,
      }
    );
  },
  (vertex, { message }) =>
    /is forbidden: User/.test(message) && {
      fault: say`lacks a permission: ${quoted(vertex, /User .*/.exec(message)?.[0] ?? message)}`,
      advice: say`Grant that to its service account, and check that the account exists: Flux does not.`,
    },
  (vertex, { message }) =>
    message.includes('field is immutable') && {
      fault: say`changes a field that cannot be changed: ${gist(vertex, message)}`,
      advice: say`Revert the change, or delete that object so that Flux creates it anew.`,
    },
  (vertex, { reason, message }) =>
    (reason === 'AccessDenied' || reason === 'FeatureGateDisabled') && {
      fault: say`is not allowed its reference: ${gist(vertex, message)}`,
      advice: say`Use a source in its own namespace, or have the controller's setting changed.`,
    },
  (vertex, { reason, message }) =>
    reason === 'InvalidCELExpression' && {
      fault: say`has a CEL expression that does not compile: ${quoted(vertex, message.replace(/^.*configuration error: /, ''))}`,
      advice: say`Correct its readyExpr or healthCheckExprs.`,
    },
  (vertex, { reason, message }) =>
    reason === 'ValuesError' && {
      fault: say`cannot read its values: ${gist(vertex, message)}`,
      advice: say`Correct the key or its content, or the entry in spec.valuesFrom.`,
    },
  (vertex, { reason, message }) =>
    reason === 'HealthCheckFailed' && {
      fault: say`failed its health check: ${quoted(vertex, message.replace(/^health check failed[^:]*: /i, ''))}`,
      advice: say`Look at what the message names.`,
    },
];

import { say } from '../../base/sentence';
import { createCommand, withContext } from '../../kube/kubectl';
import type { ErrorRule } from './diagnosis';
import { quoted } from './tidy';

const ALL_VERBS = 'get, list, watch, create, update, patch and delete';

/** The API server names one verb on one kind at a time, so granting just that only brings the next error. */
export const forbiddenError: ErrorRule = (flux, { message }) => {
  const refusal = /is forbidden: (User .*)/.exec(message)?.[1];
  if (!refusal) return undefined;
  const [, home, account] = /User \\?"system:serviceaccount:([^:"\\]+):([^"\\]+)/.exec(refusal) ?? [];
  const namespace = /in the namespace \\?"([^"\\]+)/.exec(refusal)?.[1];
  const fault = say`lacks a permission: ${quoted(flux, refusal.slice(0, 200))}`;
  const needs = `it needs ${ALL_VERBS} on every kind that it applies${flux.rules.commands.resets ? ', and on Secrets, where Helm keeps its releases' : ''}`;
  // Flux falls back on it under lockdown, and so does every Pod that names no other.
  if (account === 'default')
    return {
      fault,
      advice: say`Set spec.serviceAccountName to a service account of its own, and bind that to a role: ${needs}. Do not grant these to the default service account: every Pod that uses it would get them.`,
    };
  // Outside its own namespace the refusal may be just what the cluster's owner wants.
  if (!account || !namespace || namespace !== home)
    return {
      fault,
      advice: say`If it should have that access, bind its service account to a role there: ${needs}. If not, remove that object from its manifests.`,
    };
  const binding = { group: 'rbac.authorization.k8s.io', kind: 'RoleBinding', namespace, name: `${account}-reconciler` };
  const command = createCommand(binding, '--clusterrole=cluster-admin', `--serviceaccount=${home}:${account}`);
  const where = flux.kubeConfig ? ' The account is in the remote cluster, so replace CONTEXT with its context.' : '';
  return {
    fault,
    advice: say`Bind its service account to a role, preferably in Git: ${needs}.${where} This grants all rights within that one namespace, as flux create tenant does:`,
    command: flux.kubeConfig ? withContext(command, 'CONTEXT') : command,
  };
};

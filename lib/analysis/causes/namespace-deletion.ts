import { quote, say } from '../../base/sentence';
import { quoted } from '../../flux/messages/tidy';
import { conditionsOf, falseCondition } from '../../kube/conditions';
import { texts } from '../../kube/fields';
import { isNamespace } from '../../kube/group-kind';
import { kubectl, kubectlList } from '../../kube/kubectl';
import { isBuiltInFinalizer, remainsOf } from '../../kube/namespace-deletion';
import type { Evidence, FixStep } from '../../report/report';
import { fullName, listed } from '../../report/words';
import { blockingEdgesTo, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { evidence, type Explanation, run } from '../words/explanation';
import { resetSteps, waitersWords } from '../words/waiters';
import { explainDeletion } from './deletion';

const MOST_LISTED = 3;

const namespacesHeldBy = (node: ResolvedNode) =>
  blockingEdgesTo(node).flatMap(({ from }) => (isNamespace(from.target) ? from : []));

const wordsOf = (namespace: ResolvedNode): Evidence[] =>
  (namespace.indexed ? conditionsOf(namespace.indexed.object) : [])
    .filter(({ status }) => status === 'True')
    .map(({ message }) =>
      evidence('status', namespace, say`${fullName(namespace)} says: ${quoted(namespace, message)}`),
    );

const listRemains = (namespace: ResolvedNode): FixStep[] =>
  (namespace.indexed ? remainsOf(namespace.indexed.object).resources : [])
    .slice(0, MOST_LISTED)
    .map((resource) => run(say`To list what is left:`, kubectlList(resource, namespace.target.name), namespace));

/** The object whose finalizer keeps its Namespace from going. */
export function explainHolder(graph: ResolvedGraph, node: ResolvedNode): Explanation {
  const own = explainDeletion(graph, node);
  const [namespace = node] = namespacesHeldBy(node);
  const finalizers = quote(node.id, texts(node.indexed?.object.metadata.finalizers).join(', '));
  const hasCompany = graph.index.inNamespace(node.target, node.target.namespace).length > 1;
  return {
    ...own,
    summary: say`${fullName(node)} blocks the deletion of ${fullName(namespace)}: finalizer ${finalizers} has not been removed.`,
    evidence: [...wordsOf(namespace), ...(own.evidence ?? [])],
    fix: [...own.fix, ...(hasCompany ? listRemains(namespace) : [])],
  };
}

export function explainApiService(node: ResolvedNode): Explanation {
  const namespaces = namespacesHeldBy(node);
  const error = node.indexed && falseCondition(conditionsOf(node.indexed.object), 'Available');
  return {
    summary: say`${fullName(node)} does not answer, which blocks the deletion of ${listed(namespaces.map(fullName), 2)}.`,
    outlook: 'needs-action',
    evidence: [
      ...(error ? [evidence('status', node, say`${quoted(node, `${error.reason}: ${error.message}`)}`)] : []),
      ...namespaces.slice(0, 1).flatMap(wordsOf),
      ...waitersWords(node),
    ],
    fix: [
      run(
        say`Get the server behind it running again. To see which Service that is:`,
        kubectl('describe', node.target),
        node,
      ),
      run(
        say`Only if that server was removed on purpose, delete the APIService:`,
        kubectl('delete', node.target),
        node,
      ),
      ...resetSteps(node),
    ],
  };
}

/** A Namespace in deletion. Where what holds it was not read, its conditions still name the finalizer. */
export function explainNamespace(graph: ResolvedGraph, node: ResolvedNode): Explanation {
  const own = explainDeletion(graph, node);
  const finalizers = (node.indexed ? remainsOf(node.indexed.object).finalizers : []).filter(
    (name) => !isBuiltInFinalizer(name),
  );
  if (own.outlook === 'self-heals' || !finalizers.length) return own;
  return {
    ...own,
    summary: say`${fullName(node)} is stuck in deletion: objects in it still have finalizer ${quote(node.id, finalizers.join(', '))}.`,
    fix: [
      {
        text: say`Get the controller that owns the finalizer running again. Only if it is gone for good, remove the finalizer from those objects, which skips their clean-up.`,
      },
      ...listRemains(node),
      ...resetSteps(node),
    ],
  };
}

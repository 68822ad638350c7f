import { quote, say } from '../../base/sentence';
import { unsetVariable } from '../../flux/messages/build-errors';
import { at, fields } from '../../kube/fields';
import { fullName } from '../../report/words';
import { failingNodes, type FindingRule } from './rule';

/** A cluster shows it only where substitution is strict. A checkout shows it always. */
export const unsubstitutedVariable: FindingRule = (graph) =>
  failingNodes(graph).flatMap((node) => {
    const message = node.progress?.failure?.message;
    const name = message && unsetVariable(message);
    const parent = node.owner;
    if (!name || !parent || !Object.hasOwn(fields(at(parent.flux.spec, 'postBuild', 'substitute')), name)) return [];
    return {
      code: 'unsubstituted-variable',
      severity: 'warning',
      parties: [node, parent],
      message: say`${fullName(node)} uses ${quote(node.id, name)}, which only ${fullName(parent)} defines. Variables are not inherited.`,
      fix: [{ text: say`Define it in the postBuild of ${fullName(node)} too.` }],
    };
  });

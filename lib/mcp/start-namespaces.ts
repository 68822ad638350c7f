import { readOne, type ReadValues } from '../cli/read';
import { resolveNode } from '../cli/resolve-node';
import type { Terminal } from '../cli/terminal';
import { UserError } from '../common/user-error';

// `holdup mcp -n` limits what an assistant may ask about. The chain of such an object may still leave its namespace.

export function refuseOtherNamespace(started: readonly string[], asked: string | undefined): void {
  if (asked && started.length > 0 && !started.includes(asked))
    throw new UserError(`Holdup was not started for namespace "${asked}".`, `It answers for: ${started.join(', ')}`);
}

/** The ids of the objects that are meant. A command would look a full id up in any namespace. */
export async function objectsWithin(
  started: readonly string[],
  typed: readonly string[],
  values: ReadValues,
  terminal: Terminal,
): Promise<readonly string[]> {
  if (started.length === 0 || typed.length === 0) return typed;
  const { report } = await readOne(values, terminal);
  const nodes = report.nodes.filter(({ namespace }) => values.namespace.includes(namespace));
  return typed.map((each) => resolveNode({ ...report, nodes }, each, values.namespace).id);
}

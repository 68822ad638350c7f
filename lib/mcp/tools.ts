import * as z from 'zod';
import { labelSelector } from '../api/link-request';
import { revisionName } from '../api/rollout-query';
import { checkCommand } from '../cli/check';
import type { Command } from '../cli/command';
import { orderCommand } from '../cli/order';
import type { ReadValues } from '../cli/read';
import { readers } from '../cli/readers';
import { readSettings } from '../cli/settings';
import { statusCommand } from '../cli/status';
import type { Terminal } from '../cli/terminal';
import { printRollout } from '../cli/wait/run-wait';
import { whyCommand } from '../cli/why';
import { UserError } from '../common/user-error';
import { NAMESPACE_NAME } from '../kube/ref';

const name = z.string().trim().min(1).max(1024);
const object = name.describe(
  'An id such as Kustomization/flux-system/apps, or a short form: ks/apps, hr/data/redis, redis',
);
const where = z.strictObject({
  namespace: z
    .string()
    .regex(NAMESPACE_NAME)
    .optional()
    .describe('Show only this namespace, or look for the object in it'),
  cluster: name.optional().describe('Which cluster, when Holdup was started with several'),
});

export type Where = z.output<typeof where>;

export interface Tool<Args extends Where = Where> {
  readonly description: string;
  readonly inputSchema: z.ZodType<Args>;
  /** The objects that a call names. `print` gets them once they have been checked. */
  objects?(args: Args): readonly string[];
  print(args: Args & { objects: readonly string[] }, values: ReadValues, terminal: Terminal): Promise<unknown>;
}

const defineTool = <Args extends Where>(tool: Tool<Args>): Tool<Args> => tool;

/** A tool is a command, so it can tell an assistant nothing that the command line would mask. */
function run(command: Command, args: readonly string[], given: ReadValues, terminal: Terminal) {
  const values = { ...readSettings(command.settings, {}, {}), ...given };
  return command.run({ values, args, terminal, ...readers(values, terminal) });
}

export const TOOLS: Readonly<Record<string, Tool>> = {
  status: defineTool({
    description:
      'What holds Flux objects up now: the root causes, worst first, each with its chain, evidence, fix, and whether it will clear by itself.',
    inputSchema: where.extend({ selector: labelSelector.optional().describe('A label selector, as kubectl takes it') }),
    print: ({ selector }, values, terminal) => run(statusCommand, [], { ...values, selector }, terminal),
  }),
  why: defineTool({
    description: 'What one object is waiting for, down to the root cause, and what it holds up.',
    inputSchema: where.extend({ object }),
    objects: (args) => [args.object],
    print: ({ objects }, values, terminal) => run(whyCommand, objects, values, terminal),
  }),
  rollout: defineTool({
    description: 'Whether a commit is live and healthy yet and, if it is not, what is left or what holds it up.',
    inputSchema: where.extend({
      revision: revisionName.describe('A commit, a tag or an OCI digest'),
      objects: z
        .array(object)
        .max(100)
        .optional()
        .describe("Only these objects; by default, every object that uses the revision's source"),
    }),
    objects: ({ objects = [] }) => objects,
    async print({ revision, objects }, values, terminal) {
      // A rollout is worked out for one namespace, which must not pass for all of them.
      if (values.namespace.length > 1 && objects.length === 0)
        throw new UserError('rollout takes one namespace.', `Pass one of: ${values.namespace.join(', ')}`);
      await printRollout({ ...values, revision, objects }, terminal);
    },
  }),
  findings: defineTool({
    description:
      'Faults in how Flux objects are wired, even while all are Ready: cycles, dangling dependsOn, health checks that prove nothing.',
    inputSchema: where,
    print: (_args, values, terminal) => run(checkCommand, [], values, terminal),
  }),
  order: defineTool({
    description:
      'The waves in which a fresh cluster comes up or, given two objects, whether the first is guaranteed to be ready before the second.',
    inputSchema: where.extend({ first: object.optional(), second: object.optional() }),
    objects: ({ first, second }) => [first ?? [], second ?? []].flat(),
    print: ({ objects }, values, terminal) => run(orderCommand, objects, values, terminal),
  }),
};

import * as z from 'zod';
import { onOff } from '../common/setting';
import { UserError } from '../common/user-error';
import { newErrors } from '../render/diff/comparison';
import { comparisonMarkdown } from '../render/diff/markdown';
import { defineCommand } from './command';
import { comparisonJson } from './diff/json';
import { printComparison } from './diff/text';

export const diffCommand = defineCommand({
  usage: 'diff',
  describe: 'print what a change to a checkout would do, or how two clusters or dumps differ',
  settings: {
    base: {
      flag: '--base <ref>',
      describe: 'the branch or commit to compare the checkout with',
      schema: z.string().min(1).optional(),
    },
    json: { flag: '--json', describe: 'print the differences as JSON', schema: onOff },
    format: {
      flag: '--format <format>',
      describe: 'text (the default), json, or markdown for a comment',
      schema: z.enum(['text', 'json', 'markdown']).optional(),
    },
  },

  async run({ values, terminal }) {
    const format = values.format ?? (values.json ? 'json' : 'text');
    if (values.json && format !== 'json') throw new UserError(`--json and --format ${format} cannot be used together.`);
    const comparison = values.base
      ? await (await import('./diff/against-base')).compareWithBase(values, values.base, terminal)
      : await (await import('./diff/two-clusters')).compareTwo(values, terminal);

    if (format === 'json') terminal.printJson(comparisonJson(comparison));
    else if (format === 'markdown') terminal.print(comparisonMarkdown(comparison));
    else printComparison(terminal, comparison, values.repo);

    if (comparison.clusters.some(newErrors)) return 1;
    return comparison.clusters.some(({ couldNotTell }) => couldNotTell) ? 2 : 0;
  },
});

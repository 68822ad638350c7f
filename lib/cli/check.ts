import * as z from 'zod';
import { onOff } from '../common/setting';
import { UserError } from '../common/user-error';
import { printAnnotations } from './check-formats/github';
import { placeFindings } from './check-formats/placed-findings';
import { sarifOf } from './check-formats/sarif';
import { printCheck } from './check-formats/text';
import { defineCommand } from './command';
import { selectorSetting } from './kubectl-settings';
import { exitCodeOf, outcomesJson, readOutcomes, wasRead } from './outcomes';

const FAILING = { error: ['error'], warning: ['error', 'warning'] };

export const checkCommand = defineCommand({
  usage: 'check',
  describe: 'print dependency mistakes (findings) in a cluster, a dump or a checkout',
  settings: {
    json: { flag: '--json', describe: 'print the Report as JSON', schema: onOff },
    format: {
      flag: '--format <format>',
      describe: 'text (the default), json, sarif, or github for annotations',
      schema: z.enum(['text', 'json', 'sarif', 'github']).optional(),
    },
    ...selectorSetting,
    failOn: {
      flag: '--fail-on <severity>',
      describe: 'the lowest severity that exits with 1: error or warning',
      schema: z.enum(['error', 'warning']).default('error'),
    },
  },

  async run({ values, terminal, readEach }) {
    const format = values.format ?? (values.json ? 'json' : 'text');
    if (values.json && format !== 'json') throw new UserError(`--json and --format ${format} cannot be used together.`);
    const outcomes = await readOutcomes({ terminal, readEach });
    const readings = outcomes.filter(wasRead);

    if (format === 'json') await terminal.streamJson(outcomesJson(outcomes));
    else if (format === 'sarif')
      terminal.printJson(sarifOf(placeFindings(readings, values), readings, readings.length === outcomes.length));
    else if (format === 'github') printAnnotations(terminal, placeFindings(readings, values), readings);
    else printCheck(terminal, readings, values.repo);

    const failing = FAILING[values.failOn];
    return exitCodeOf(outcomes, ({ findings }) => findings.some(({ severity }) => failing.includes(severity)));
  },
});

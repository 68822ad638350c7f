import { onOff } from '../common/setting';
import { digestOf } from '../report/digest';
import type { Report } from '../report/report';
import { defineCommand, type Reading } from './command';
import { selectorSetting, watchSetting } from './kubectl-settings';
import { exitCodeOf, outcomesJson, readOutcomes } from './outcomes';
import { atSetting, remoteSettings } from './remote/settings';
import { printStatus } from './text/print-status';

const hasFault = ({ causes, findings }: Report) =>
  causes.length > 0 || findings.some(({ severity }) => severity === 'error');

export const statusCommand = defineCommand({
  usage: 'status',
  describe: 'print what holds things up, ranked, with the fix',
  settings: {
    json: { flag: '--json', describe: 'print the Report as JSON', schema: onOff },
    ...selectorSetting,
    ...watchSetting,
    ...remoteSettings,
    ...atSetting,
  },

  async run({ values, terminal, readEach }) {
    if (values.watch) {
      const { gistOfCauses, watch } = await import('./watch');
      return watch(values, terminal, {
        gist: (report) => [gistOfCauses(report.causes), digestOf(report).counts, report.blindSpots],
        async print(reading) {
          if (values.json) await terminal.streamJson(outcomesJson([reading]));
          else printStatus(terminal, reading);
          return exitCodeOf([reading], hasFault);
        },
      });
    }
    let printed = 0;

    function show(reading: Reading) {
      if (values.json) return;
      if (printed++ > 0) terminal.print('\n');
      printStatus(terminal, reading);
    }

    // Each is printed as it arrives, so a dead cluster delays no other.
    const outcomes = await readOutcomes({ terminal, readEach }, show);
    if (values.json) await terminal.streamJson(outcomesJson(outcomes));
    return exitCodeOf(outcomes, hasFault);
  },
});

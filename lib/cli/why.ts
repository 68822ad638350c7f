import { onOff } from '../common/setting';
import { chainsOf } from '../report/chains';
import type { Report } from '../report/report';
import { defineCommand, type ExitCode, type Reading } from './command';
import { watchSetting } from './kubectl-settings';
import { atSetting, remoteSettings } from './remote/settings';
import { resolveNode } from './resolve-node';
import { printWhy } from './text/print-why';
import { typedRef } from './typed-ref';

export const whyCommand = defineCommand({
  usage: 'why <ref...>',
  describe: 'print what one object is waiting for: apps, ks/apps, ks apps, hr/redis -n data',
  settings: {
    json: { flag: '--json', describe: 'print the node, its chains and its causes as JSON', schema: onOff },
    ...watchSetting,
    ...remoteSettings,
    ...atSetting,
  },

  async run({ values, args, terminal, read }) {
    const typed = typedRef(args);

    function answerIn(report: Report) {
      const node = resolveNode(report, typed, values.namespace);
      const ends = new Set([node.id, ...node.rootCauses]);
      return { node, causes: report.causes.filter((cause) => cause.nodes.some((id) => ends.has(id))) };
    }

    async function print(reading: Reading): Promise<ExitCode> {
      const { report } = reading;
      const { node, causes } = answerIn(report);
      if (values.json) {
        const chains = chainsOf(report, node.id).map((chain) => chain.map((step) => step.node.id));
        await terminal.streamJson({ observedAt: report.observedAt, node, chains, causes });
      } else printWhy(terminal, reading, node, causes);

      if (causes.length > 0 || ['blocked', 'failed', 'missing'].includes(node.state)) return 1;
      return node.state === 'unknown' ? 2 : 0;
    }

    if (!values.watch) return print(await read({ beyondNamespaces: true }));
    const { gistOfCauses, watch } = await import('./watch');
    function gist(report: Report) {
      const { node, causes } = answerIn(report);
      return [node.state, node.revision, node.blockedBy, gistOfCauses(causes)];
    }
    return watch(values, terminal, { gist, print }, { beyondNamespaces: true });
  },
});

import { Option, type Command as Commander } from 'commander';
import type { Settings } from '../common/setting';
import type { Terminal } from './terminal';

/** Every command with `--json` also takes kubectl's `-o`. It has no variable, since HOLDUP_OUTPUT is `snapshot`'s file. */
export const takesOutputFormat = (settings: Settings): boolean => 'json' in settings && !('output' in settings);

export function addOutputFormat(parser: Commander): void {
  const option = new Option('-o, --output <format>', 'print what --json prints, in this format');
  parser.addOption(option.choices(['json', 'yaml']).implies({ json: true }).helpGroup('Options:'));
}

/** The same terminal, with each JSON value printed as a YAML document. */
export async function printingYaml(terminal: Terminal): Promise<Terminal> {
  const { dump } = await import('js-yaml');
  let documents = 0;
  function printJson(value: unknown) {
    if (documents++ > 0) terminal.print('---');
    terminal.print(dump(JSON.parse(JSON.stringify(value ?? null)), { lineWidth: -1 }).slice(0, -1));
  }
  return { ...terminal, printJson, streamJson: async (value) => printJson(value) };
}

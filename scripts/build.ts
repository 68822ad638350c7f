import { parseArgs } from 'node:util';
import { buildCli } from './build/cli';
import { writeNotices } from './build/notices';
import { isBuilt, markBuilt, markUnbuilt, sourcesDigest } from './build/stamp';
import { buildWeb } from './build/web';

const { values } = parseArgs({ options: { cli: { type: 'boolean' }, 'if-stale': { type: 'boolean' } } });
const digest = sourcesDigest();

if (values.cli) {
  markUnbuilt();
  await buildCli();
} else if (!values['if-stale'] || !isBuilt(digest)) {
  markUnbuilt();
  writeNotices([...(await buildCli()), ...buildWeb()]);
  markBuilt(digest);
}

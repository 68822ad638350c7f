import { cpus, loadavg, totalmem } from 'node:os';
import { Command } from 'commander';
import { z } from 'zod';
import { messageOf } from '@/lib/common/user-error';
import { benchHistory } from './history';
import { duration, type Row } from './measure';
import { benchRepository } from './repository';
import { analysis } from './rows/analysis';
import { causes } from './rows/causes';
import { clusters } from './rows/clusters';
import { deltaSize } from './rows/delta-size';
import { crowdedNamespace, largeJson, largestDump } from './rows/dumps';
import { frames } from './rows/frames';
import { memory } from './rows/memory';
import { outage } from './rows/outage';
import { pageLoad } from './rows/page-load';
import { pixel } from './rows/pixel';
import { start } from './rows/start';
import { status } from './rows/status';
import { viewers } from './rows/viewers';
import { setUpStand, type Settings, type Stand } from './stand';

const history = ({ size, api }: Stand) => benchHistory({ size, kubeconfig: api.kubeconfig });

const ON_A_CLUSTER = {
  start,
  status,
  causes,
  pixel,
  'page-load': pageLoad,
  frames,
  bytes: deltaSize,
  viewers,
  memory,
  history,
  clusters,
};
const ALONE = { analysis };
/** Independent of the fleet. */
const ONCE = { outage, json: largeJson, pods: crowdedNamespace, largest: largestDump, repository: benchRepository };
const NAMES = [ALONE, ON_A_CLUSTER, ONCE].flatMap(Object.keys);

const commaList = <Item extends z.ZodType<unknown, string>>(item: Item) =>
  z
    .string()
    .transform((text) => text.split(','))
    .pipe(z.array(item));

const program = new Command('npm run bench --')
  .option('--sizes <list>', 'Flux objects in each fleet', '1000,10000')
  .option('--rows <list>', 'what to measure', NAMES.join(','))
  .option('--runs <count>', 'runs behind each median of a whole process or page', '5')
  .option('--churn-minutes <minutes>', 'how long memory is watched', '10')
  .option('--hold', 'measure nothing: print the kubeconfig of a fleet and keep it up, for profiling');
const parsed = z
  .object({
    sizes: commaList(z.string().transform(Number).pipe(z.int().min(300))),
    rows: commaList(z.enum(NAMES)),
    runs: z.coerce.number().int().min(1),
    churnMinutes: z.coerce.number().positive(),
    hold: z.boolean().optional(),
  })
  .safeParse(program.parse().opts());
const { sizes, rows, hold, ...rest } = parsed.data ?? program.error(z.prettifyError(parsed.error));

function print({ name, measured, target, met }: Row) {
  console.log(`| ${name} | ${measured} | ${target} | ${met === undefined ? '' : met ? 'met' : '**missed**'} |`);
}

/** One that fails is reported, and the rest still run. */
async function measureChosen<Subject>(
  measures: Record<string, (subject: Subject) => Promise<Row[]>>,
  subject: Subject,
) {
  for (const [name, measure] of Object.entries(measures).filter(([name]) => rows.includes(name))) {
    try {
      (await measure(subject)).forEach(print);
    } catch (error) {
      print({ name, measured: `failed: ${messageOf(error).split('\n')[0]}`, target: '' });
      console.error(error);
      process.exitCode = 1;
    }
  }
}

async function withStand(settings: Settings, work: (stand: Stand) => Promise<unknown>) {
  const started = performance.now();
  const stand = await setUpStand(settings);
  print({ name: `Loading ${stand.fleet.length} objects`, measured: duration(performance.now() - started), target: '' });
  process.once('SIGINT', () => void stand.api.stop().then(() => process.exit(130)));
  await work(stand).finally(stand.api.stop);
}

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}, Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)} at the start`);

const isChosen = (measures: object) => rows.some((name) => name in measures);
const printHead = (title: string) => console.log(`\n| ${title} | Measured | Target | |\n|---|---|---|---|`);

for (const size of isChosen(ALONE) || isChosen(ON_A_CLUSTER) ? sizes : []) {
  const settings = { ...rest, size };
  printHead(`${size.toLocaleString('en')} Flux objects`);
  if (hold) await withStand(settings, ({ api }) => new Promise(() => console.log(`\n--kubeconfig ${api.kubeconfig}`)));
  await measureChosen(ALONE, settings);
  if (isChosen(ON_A_CLUSTER)) await withStand(settings, (stand) => measureChosen(ON_A_CLUSTER, stand));
}
if (isChosen(ONCE)) printHead('Other shapes');
await measureChosen(ONCE, undefined);

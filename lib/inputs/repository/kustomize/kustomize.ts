import { execFile } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '@/lib/common/user-error';
import { MEBIBYTE } from '../../dump/limits';
import { EMPTY_SCHEMA, emptySchemaWillDo } from './empty-schema';
import { explainFailure } from './explain-failure';
import { findProgram } from '../checkout/find-program';
import { Unresolved } from '../output';
import type { Stage } from './stage';

const TIME_LIMIT_SECONDS = 120;
const MAX_OUTPUT_MEBIBYTES = 256;
const SCHEMA_FILE = '.holdup-schema.json';
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const HOW_TO_INSTALL =
  'Install kustomize 5 or kubectl: "brew install kustomize", "conda install -c conda-forge kustomize", or see https://kubectl.docs.kubernetes.io/installation/kustomize/.';

/** Runs the real kustomize, or the one inside kubectl, on scratch copies. */
export class Kustomize {
  private readonly command = findCommand();
  private readonly scratch = mkdtempSync(path.join(tmpdir(), 'holdup-'));
  // One more than the cores, so that none idles while an output is being read.
  private readonly limit = pLimit(Math.min(availableParallelism(), 8) + 1);
  private readonly stopped = new AbortController();
  private builds = 0;

  constructor() {
    setMaxListeners(0, this.stopped.signal);
    for (const signal of SIGNALS) process.once(signal, this.onSignal);
  }

  async build(stage: Stage): Promise<string> {
    const root = path.join(this.scratch, `build-${++this.builds}`);
    try {
      return await this.limit(() => {
        write(stage, root);
        return this.run(stage, root);
      });
    } finally {
      // Outside the limit, since the next build need not wait for the disk.
      await rm(root, { recursive: true, force: true });
    }
  }

  close(): void {
    for (const signal of SIGNALS) process.off(signal, this.onSignal);
    this.limit.clearQueue();
    this.stopped.abort();
    rmSync(this.scratch, { recursive: true, force: true });
  }

  private readonly onSignal = (signal: NodeJS.Signals) => {
    this.close();
    if (!process.listenerCount(signal)) process.kill(process.pid, signal);
  };

  private run(stage: Stage, root: string): Promise<string> {
    const [program, verb] = this.command;
    // Flux lets a kustomization read files above its own folder.
    const args = [verb, path.join(root, stage.top), '--load-restrictor', 'LoadRestrictionsNone'];
    const options = {
      // Builds are short and run side by side, so threads and garbage collection are a good part of their time.
      env: { ...process.env, GOGC: '400', GOMAXPROCS: '1', GIT_TERMINAL_PROMPT: '0' },
      timeout: TIME_LIMIT_SECONDS * 1000,
      maxBuffer: MAX_OUTPUT_MEBIBYTES * MEBIBYTE,
      signal: this.stopped.signal,
    };
    return new Promise((resolve, reject) => {
      execFile(program, args, options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.killed || error.signal || error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
          reject(
            new Unresolved(
              `its build was stopped; the limits are ${TIME_LIMIT_SECONDS} s and ${MAX_OUTPUT_MEBIBYTES} MiB of output`,
            ),
          );
        else if (!/^(error|panic): /im.test(stderr) || /unknown (flag|command|field "buildMetadata")/.test(stderr))
          reject(
            new UserError(`${program} does not work: ${stderr.trim().split('\n')[0] || error.message}`, HOW_TO_INSTALL),
          );
        else reject(explainFailure(stderr, root, stage));
      });
    });
  }
}

function findCommand(): [program: string, verb: string] {
  const kustomize = findProgram('kustomize');
  if (kustomize) return [kustomize, 'build'];
  const kubectl = findProgram('kubectl');
  if (kubectl) return [kubectl, 'kustomize'];
  throw new UserError('Reading a repository takes kustomize or kubectl, and neither is on PATH.', HOW_TO_INSTALL);
}

function write(stage: Stage, root: string): void {
  const save = (relative: string, content: Buffer | string) => {
    const file = path.join(root, relative);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  };
  for (const [relative, file] of stage.files) save(relative, file.read());
  const lean = !stage.fetches && emptySchemaWillDo([...stage.kustomizations.values()]);
  if (lean) save(path.join(stage.top, SCHEMA_FILE), EMPTY_SCHEMA);
  // Last, so that no file as written can stand in for one that was checked.
  for (const [folder, checked] of stage.kustomizations) {
    const kustomization = lean && folder === stage.top ? { ...checked, openapi: { path: SCHEMA_FILE } } : checked;
    save(path.join(folder, 'kustomization.yaml'), JSON.stringify(kustomization));
  }
}

import path from 'node:path';
import { UserError } from '@/lib/common/user-error';
import type { SourceFile } from '../checkout/file-tree';
import { findProgram } from '../checkout/find-program';
import { EMPTY_SCHEMA, emptySchemaWillDo } from './empty-schema';
import { explainFailure } from './explain-failure';
import type { JobResult, Scratch } from './scratch';
import type { Stage } from './stage';

const SCHEMA_FILE = '.holdup-schema.json';

const HOW_TO_INSTALL =
  'Install kustomize 5 or kubectl: "brew install kustomize", "conda install -c conda-forge kustomize", or see https://kubectl.docs.kubernetes.io/installation/kustomize/.';

/** The real kustomize, or the one inside kubectl. */
export class Kustomize {
  private readonly command = findCommand();

  constructor(private readonly scratch: Scratch) {}

  async build(stage: Stage): Promise<JobResult> {
    const [program, verb] = this.command;
    const result = await this.scratch.run({
      program,
      files: filesOf(stage),
      // Flux lets a kustomization read files above its own folder.
      args: (root) => [verb, path.join(root, stage.top), '--load-restrictor', 'LoadRestrictionsNone'],
      fetches: stage.fetches,
    });
    const { stderr } = result;
    if (stderr === undefined) return result;
    if (!/^(error|panic): /im.test(stderr) || /unknown (flag|command|field "buildMetadata")/.test(stderr))
      throw new UserError(`${program} does not work: ${stderr.trim().split('\n')[0]}`, HOW_TO_INSTALL);
    throw explainFailure(stderr, stage);
  }
}

function findCommand(): [program: string, verb: string] {
  const kustomize = findProgram('kustomize');
  if (kustomize) return [kustomize, 'build'];
  const kubectl = findProgram('kubectl');
  if (kubectl) return [kubectl, 'kustomize'];
  throw new UserError('Reading a repository needs kustomize or kubectl, and neither is on PATH.', HOW_TO_INSTALL);
}

function filesOf(stage: Stage): Map<string, SourceFile | string> {
  const files = new Map<string, SourceFile | string>(stage.files);
  const lean = !stage.fetches && emptySchemaWillDo(stage);
  if (lean) files.set(path.posix.join(stage.top, SCHEMA_FILE), EMPTY_SCHEMA);
  // Last, so that no file as written can stand in for one that was checked.
  for (const [folder, checked] of stage.kustomizations) {
    const kustomization = lean && folder === stage.top ? { ...checked, openapi: { path: SCHEMA_FILE } } : checked;
    files.set(path.posix.join(folder, 'kustomization.yaml'), JSON.stringify(kustomization));
  }
  return files;
}

import type { NodeId } from '../../../kube/ref';
import type { Location } from '../../../flux/repository-facts';
import { reachable } from '../../../base/traverse';

export interface BuildFault {
  readonly reason: string;
  /** Of the file at fault, where that is known. */
  readonly location?: Location;
  /** What to do, where the reason does not make that plain. */
  readonly advice?: string;
  /** For a path that is not there: the folders that are. */
  readonly absent?: { readonly path: string; readonly folders: readonly string[] };
}

/** Whether Flux fails a build on a variable that is not set. */
export type Strictness = 'strict' | 'lax' | 'unknown';

export interface VariableUse {
  readonly name: string;
  readonly location?: Location;
}

/** How one Kustomization or release of a checkout fared. */
export interface BuildRecord {
  readonly id: NodeId;
  /** What applies it. */
  readonly parent?: NodeId;
  readonly dependsOn: readonly NodeId[];
  /** It deletes the objects that are taken out of it. */
  readonly prunes: boolean;
  /** Of its `path`. */
  readonly location?: Location;
  readonly failure?: BuildFault;
  readonly build?: {
    readonly path: string;
    /** Relative to `path`: what Flux takes in because there is no kustomization file. */
    readonly scanned?: readonly string[];
    /** `inPath` is false for a file that was reached through `../`. */
    readonly objects: readonly { readonly id: NodeId; readonly file: string; readonly inPath: boolean }[];
    /** The variables of its `postBuild`. */
    readonly defines: readonly string[];
    /** The variables that its files use and that are known to get no value. */
    readonly unfilled: readonly VariableUse[];
    /** It has variables, so Flux does substitute. */
    readonly substitutes: boolean;
  };
}

export type BuildRecords = ReadonlyMap<NodeId, BuildRecord>;

/** Its appliers, nearest first. */
export const appliersOf = (record: BuildRecord, records: BuildRecords): BuildRecord[] =>
  [...reachable([record], ({ parent = '' }) => [records.get(parent) ?? []].flat())].slice(1);

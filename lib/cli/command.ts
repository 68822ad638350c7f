import type { Settings, ValuesOf } from '@/lib/common/setting';
import type { Report } from '../report/report';
import type { Observation } from '../inputs/input';
import type { SourceValues } from '@/lib/inputs/source-settings';
import type { Terminal } from './terminal';

/** 0: fine. 1: something is held up, or an error-level finding stands. 2: could not tell. */
export type ExitCode = 0 | 1 | 2;

/** One input, read until the analysis wanted nothing more. */
export interface Reading {
  readonly name: string;
  readonly report: Report;
  readonly observation: Observation;
}

export interface ReadOptions {
  /** Reads outside `-n` too where the kubeconfig may, for a command to which `-n` only says which object is meant. */
  readonly beyondNamespaces?: boolean;
}

export interface CommandContext<Values> {
  readonly values: Values & SourceValues;
  readonly args: readonly string[];
  readonly terminal: Terminal;
  /** Reads the one input that the flags name, and refuses when they name several. */
  read(options?: ReadOptions): Promise<Reading>;
  /** Reads each context or entry point that the flags name. Each stands or fails by itself. */
  readEach(): Promise<{ name: string; reading: Promise<Reading> }[]>;
}

/** A command's file is loaded for `--help` too, so it imports heavy libraries with `await import()`. */
export interface Command<S extends Settings = Settings> {
  /** With its arguments, as commander takes them: `why <ref>`. */
  readonly usage: string;
  readonly describe: string;
  /** Beside the flags that choose the input, which every command takes. */
  readonly settings: S;
  /** It takes none of the flags that choose the input. */
  readonly readsNothing?: true;
  run(context: CommandContext<ValuesOf<S>>): Promise<ExitCode>;
}

export const defineCommand = <S extends Settings>(command: Command<S>): Command<S> => command;

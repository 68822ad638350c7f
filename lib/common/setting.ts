import * as z from 'zod';
import { parsePeriod } from './time';

/** One setting: a flag, and the variable named after it (`--data-dir` is `HOLDUP_DATA_DIR`). */
export interface Setting {
  /** As commander takes it: `--port <number>`, or `--demo` for a switch. */
  readonly flag: string;
  readonly describe: string;
  /** Is given a string, a boolean for a switch, a list of strings when `repeatable`, or undefined. Holds the default. */
  readonly schema: z.ZodType;
  /** The flag may be repeated, and the variable split by commas. */
  readonly repeatable?: true;
  /** A customary variable, read when its own is not set. */
  readonly alsoVariable?: string;
}

export type Settings = Readonly<Record<string, Setting>>;
export type ValuesOf<S extends Settings> = { readonly [Name in keyof S]: z.output<S[Name]['schema']> };

/** The schema of a switch, which is off unless given. */
export const onOff = z.boolean().default(false);

/** Reads "90m", "24h" or "7d" as milliseconds. */
export const duration = z.string().transform(parsePeriod).pipe(z.number('must be a duration such as 90m, 24h or 7d'));

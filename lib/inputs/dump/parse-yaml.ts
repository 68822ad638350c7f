import { boolYaml11Tag, CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { MAX_ALIAS_BYTES, MAX_DEPTH, MEBIBYTE } from './limits';
import { ReadError } from './read-error';

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const KUSTOMIZE_SCHEMA = SCHEMA.withTags(boolYaml11Tag);
const MAX_MERGED_KEYS = 1_000_000;

export const TOO_DEEP = `the nesting is deeper than the limit of ${MAX_DEPTH} levels`;

/** Shared by the documents of one input, so that many small bombs count as one large one. */
export interface AliasBudget {
  bytes: number;
}

export const aliasBudget = (): AliasBudget => ({ bytes: MAX_ALIAS_BYTES });

interface Options {
  /** The line of its file on which the text starts. */
  readonly line?: number;
  readonly budget?: AliasBudget;
  /** Reads as Go's tools do: `yes` is true, and the last of two equal keys wins. */
  readonly lenient?: boolean;
}

/** Every document of a YAML stream, with merge keys, within the limits on nesting and aliases. */
export function parseYaml(
  text: string,
  { line = 1, budget = aliasBudget(), lenient = false }: Options = {},
): unknown[] {
  let documents;
  try {
    documents = loadAll(text, {
      schema: lenient ? KUSTOMIZE_SCHEMA : SCHEMA,
      maxDepth: MAX_DEPTH,
      maxTotalMergeKeys: MAX_MERGED_KEYS,
      json: lenient,
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const reason = error.reason.includes('maxDepth') ? TOO_DEEP : `not valid YAML (${causeOf(error, text)})`;
    throw new ReadError(reason, line + (error.mark?.line ?? 0));
  }
  if (text.includes('&') && text.includes('*')) {
    budget.bytes -= Math.max(0, expandedSize(documents, line) - text.length);
    if (budget.bytes < 0)
      throw new ReadError(`YAML aliases expand past the limit of ${MAX_ALIAS_BYTES / MEBIBYTE} MiB`, line);
  }
  return documents;
}

function causeOf({ reason, mark }: YAMLException, text: string): string {
  const lineStart = text.lastIndexOf('\n', (mark?.position ?? 0) - 1) + 1;
  return /^ *\t/.test(text.slice(lineStart)) ? 'it is indented with a tab, where only spaces are allowed' : reason;
}

/** For text that need not be YAML, such as a template. */
export function tryParseYaml(text: string): unknown[] | undefined {
  try {
    return parseYaml(text, { lenient: true });
  } catch (error) {
    if (error instanceof ReadError) return undefined;
    throw error;
  }
}

/** Visits each shared value once, so a bomb is measured without being expanded. */
function expandedSize(root: unknown, line: number): number {
  const known = new Map<object, { size: number; depth: number } | 'open'>();
  const measure = (value: unknown): { size: number; depth: number } => {
    if (typeof value !== 'object' || value === null) return { size: String(value).length + 1, depth: 0 };
    const seen = known.get(value);
    if (seen === 'open') throw new ReadError('a YAML alias refers to the value that holds it', line);
    if (seen) return seen;
    known.set(value, 'open');
    const total = { size: Array.isArray(value) ? 1 : Object.keys(value).join(':').length + 1, depth: 0 };
    for (const child of Object.values(value)) {
      const { size, depth } = measure(child);
      total.size += size;
      total.depth = Math.max(total.depth, depth + 1);
    }
    if (total.depth > MAX_DEPTH) throw new ReadError(TOO_DEEP, line);
    known.set(value, total);
    return total;
  };
  return measure(root).size;
}

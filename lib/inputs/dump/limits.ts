export const MEBIBYTE = 1024 * 1024;

/** All files of a dump together, after gzip. 10,000 Flux objects take about 30 MiB. */
export const MAX_DUMP_BYTES = 400 * MEBIBYTE;
export const MAX_DUMP_FILES = 100_000;

/** The deepest real objects are CRD schemas, at about 60 levels. */
export const MAX_DEPTH = 200;

/** How much YAML aliases may add to what is written out. */
export const MAX_ALIAS_BYTES = 64 * MEBIBYTE;

import { rmSync } from 'node:fs';
import { build } from 'esbuild';

/** Bundles the launcher and the commands, a chunk for each `import()`. Returns the files that went in. */
export async function buildCli(): Promise<string[]> {
  rmSync('dist/cli', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: ['lib/main.ts'],
    outdir: 'dist/cli',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // Names stay, so that a stack trace in a bug report can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'none',
    metafile: true,
    external: ['libsql', 'pg-native', 'bufferutil', 'utf-8-validate'],
    // The Kubernetes client loads Node's own `punycode`, for which Node 21 and later print a warning.
    alias: { punycode: 'punycode/punycode.js' },
    define: { 'process.env.NODE_ENV': '"production"' },
    // Bundled CommonJS libraries still call `require` for Node's own modules.
    banner: {
      js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
    },
    logLevel: 'warning',
  });
  return Object.keys(metafile.inputs);
}

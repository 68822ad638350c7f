import { rmSync } from 'node:fs';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';

/** The client does not say that its generated API classes have no side effects. Holdup uses none, and each start would parse them all. */
const withoutUnusedApis: Plugin = {
  name: 'without-unused-apis',
  setup(esbuild) {
    esbuild.onResolve({ filter: /^\./ }, ({ path: relative, resolveDir }) => {
      const file = path.join(resolveDir, relative);
      return file.includes(path.join('client-node', 'dist', 'gen')) ? { path: file, sideEffects: false } : undefined;
    });
  },
};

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
    plugins: [withoutUnusedApis],
    external: ['libsql', 'pg-native', 'bufferutil', 'utf-8-validate'],
    alias: { 'node-fetch': './scripts/build/node-fetch.ts' },
    define: { 'process.env.NODE_ENV': '"production"' },
    // Bundled CommonJS libraries still call `require` for Node's own modules.
    banner: {
      js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
    },
    logLevel: 'warning',
  });
  return Object.keys(metafile.inputs);
}

#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';

const [major, minor] = process.versions.node.split('.').map(Number);
const cli = new URL('../dist/cli/main.js', import.meta.url);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`holdup: Node ${process.versions.node} is too old. Install Node 20.19 or later.`);
  process.exit(2);
}
if (!existsSync(cli)) {
  console.error('holdup: this checkout is not built. Run `npm start`, or `npm install`.');
  process.exit(2);
}

process.env.NODE_ENV = 'production';
module.enableCompileCache?.();
await import(cli);

// Runs the Dockerfile's steps in scratch folders, for where there is no container engine, then starts the result as the
// image's user, to whom all but the data folder is read-only. The base image is this machine's Node. It needs root.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

const linesOf = (file: string) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));
const ignored = new Set(linesOf('.dockerignore').map((name) => path.resolve(name)));
const scratch = mkdtempSync(path.join(tmpdir(), 'holdup-image-'));
chmodSync(scratch, 0o755);
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

const image = { stage: '', folder: '', env: {} as Record<string, string>, user: [0, 0], entrypoint: [] as string[] };

function copy(words: string[]): void {
  const [to = '', from = '', flag] = words.toReversed();
  const source = flag ? path.join(scratch, flag.replace('--from=', ''), from) : path.resolve(from);
  cpSync(source, path.join(image.folder, to), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (file) => !ignored.has(file),
  });
}

const STEPS: Readonly<Record<string, (words: string[]) => unknown>> = {
  FROM: (words) => (image.stage = words[2] ?? 'image'),
  WORKDIR: ([folder = '']) => (image.folder = path.join(scratch, image.stage, folder)),
  COPY: copy,
  RUN: (words) => execSync(words.join(' '), { cwd: image.folder, stdio: 'inherit' }),
  ENV: (words) => Object.assign(image.env, Object.fromEntries(words.map((word) => word.split('=')))),
  USER: ([user = '']) => (image.user = user.split(':').map(Number)),
  EXPOSE: () => undefined,
  ENTRYPOINT: (words) => (image.entrypoint = JSON.parse(words.join(' ')) as string[]),
};

for (const line of linesOf('Dockerfile')) {
  const [instruction = '', ...words] = line.split(' ');
  const step = STEPS[instruction];
  if (!step) throw new Error(`This rehearsal does not know ${instruction}.`);
  console.log(`== ${line}`);
  step(words);
}

// The user may not be able to enter the folder that this Node lies in.
const node = path.join(scratch, 'node');
cpSync(process.execPath, node);
const [uid, gid] = image.user;
const holdup = spawn(node, [...image.entrypoint.slice(1), '--demo', '--port', '0'], {
  cwd: image.folder,
  env: { ...image.env, NODE_ENV: 'production' },
  uid,
  gid,
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.once('exit', () => holdup.kill());

let url: string | undefined;
for await (const line of createInterface({ input: holdup.stdout }))
  if ((url = /serving at (http[^\s"]+)/.exec(line)?.[1])) break;
holdup.stdout.resume();
if (!url) throw new Error('Holdup did not start.');

const page = await (await fetch(url)).text();
if (!page.includes('data-cause=')) throw new Error('The page names no cause.');
const body = JSON.stringify({ cluster: 'demo', mode: 'frozen', nodes: [], title: 'Rehearsal' });
const link = await fetch(`${url}/api/v1/links`, {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body,
});
if (!link.ok) throw new Error(`No link could be stored: ${await link.text()}`);
holdup.kill('SIGTERM');
await once(holdup, 'exit');
console.log(`As user ${uid}, Holdup served the demo and stored a link.`);

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { KubeObject } from '@/lib/kube/object';
import { ROOT } from '@/test/support/holdup';

/** The child says on leaving what it has used. */
const TELL_USAGE = `data:text/javascript,process.on('exit',()=>console.error('\\n'+JSON.stringify(process.resourceUsage())))`;

function* listOf(objects: readonly KubeObject[]) {
  yield '{"apiVersion":"v1","kind":"List","items":[';
  for (const [index, object] of objects.entries()) yield `${index ? ',' : ''}${JSON.stringify(object)}`;
  yield ']}\n';
}

/** Runs `holdup status` on the objects as a dump. The output is counted and not kept, but for its two ends. */
export async function statusOfDump(objects: readonly KubeObject[], ...flags: string[]) {
  const folder = mkdtempSync(path.join(tmpdir(), 'holdup-bench-'));
  try {
    const file = path.join(folder, 'dump.json');
    await pipeline(listOf(objects), createWriteStream(file));
    const started = performance.now();
    const args = ['--import', TELL_USAGE, path.join(ROOT, 'bin/holdup.js'), 'status', '--from', file, ...flags];
    const child = spawn(process.execPath, args);
    const output = { bytes: 0, head: '', tail: '', errors: '' };
    child.stdout.on('data', (chunk: Buffer) => {
      output.bytes += chunk.length;
      if (output.head.length < 300) output.head += chunk.toString('utf8', 0, 300);
      output.tail = (output.tail + chunk.subarray(-200).toString()).slice(-200);
    });
    child.stderr.on('data', (chunk: Buffer) => (output.errors += chunk.toString()));
    const [code] = await once(child, 'close');
    if (code !== 1) throw new Error(`holdup status exited with ${code}:\n${output.errors}`);
    const usage: NodeJS.ResourceUsage = JSON.parse(output.errors.trim().split('\n').at(-1) ?? '');
    const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1000;
    return { ...output, time: performance.now() - started, cpu, peak: usage.maxRSS * 1024 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

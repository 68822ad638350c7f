import v8 from 'node:v8';

/** V8 would let the young generation grow to 32 MB while a cluster is read, and the heap to four times what is live. */
export function limitHeapGrowth(): void {
  v8.setFlagsFromString('--heap-growing-percent=20');
  v8.setFlagsFromString('--semi-space-growth-factor=1');
}

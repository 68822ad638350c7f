import v8 from 'node:v8';

/** Each analysis leaves a whole graph of garbage, which V8 would let grow to four times the live heap. */
export function limitHeapGrowth(): void {
  v8.setFlagsFromString('--heap-growing-percent=30');
}

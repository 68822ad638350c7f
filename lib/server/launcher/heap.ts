import v8 from 'node:v8';

/** Each analysis leaves a whole graph of garbage. docs/performance.md says what these flags trade. */
export function tuneHeap(): void {
  // Left alone, V8 lets garbage grow to four times the live heap.
  v8.setFlagsFromString('--heap-growing-percent=30');
  // Leaves marking to background threads. As tasks it takes the main thread until it is done.
  v8.setFlagsFromString('--no-incremental-marking-task');
}

import ELK, { type ELK as Elk } from 'elkjs/lib/elk-api';
import { layOutWithElk } from './elk-layout';
import type { Engine } from './part';

let running: { elk: Elk; failure: Promise<never> } | undefined;

export function startElk() {
  if (running) return running;
  const worker = new Worker(new URL('./elk-worker.ts', import.meta.url));
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      worker.terminate();
      running = undefined;
      reject(new Error('The layout worker could not be loaded.'));
    });
  });
  failure.catch(() => {});
  return (running = { elk: new ELK({ workerFactory: () => worker, algorithms: ['layered'] }), failure });
}

export const elkInWorker: Engine = (part) => {
  const { elk, failure } = startElk();
  return Promise.race([layOutWithElk(part, (graph) => elk.layout(graph)), failure]);
};

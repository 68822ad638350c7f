import type { Input, Observation } from './input';

/** An input that never changes, and has nothing more to fetch. */
export function fixedInput(source: Pick<Input, 'name' | 'origin' | 'notes'> & { observation: Observation }): Input {
  const { observation, ...identity } = source;
  const connection = { state: 'fixed', since: new Date(observation.now).toISOString() } as const;
  return {
    ...identity,
    start: (onChange) => onChange(),
    observe: () => observation,
    connection: () => connection,
    want: () => {},
    settled: () => Promise.resolve(),
    stop: () => Promise.resolve(),
  };
}

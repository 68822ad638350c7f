import type { z } from 'zod';

/** An error that is the request's answer. */
export const refusal = (status: number, message: string): Error => Object.assign(new Error(message), { status });

export function parseOrRefuse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const faults = error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw refusal(400, faults.join('; ').slice(0, 500));
}

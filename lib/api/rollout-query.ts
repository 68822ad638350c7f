import * as z from 'zod';

const name = z.string().trim().min(1, 'must not be empty').max(1024);
const commits = z
  .string()
  .transform((list) => list.split(','))
  .pipe(z.array(z.string().regex(/^[0-9a-f]{7,64}$/, 'must be commits, with commas between')).max(500))
  .optional();

export const revisionName = z
  .string('must name a commit, a tag or a digest')
  .trim()
  .regex(/^\w[\w.+@:/-]{0,300}$/, 'must be a commit, a tag or a digest')
  .refine((typed) => !/^(?=.*[a-f])[0-9a-f]{4,6}$/.test(typed), 'must have at least seven characters of a commit');

/** The parameters of the `rollout` routes. */
export const rolloutQuery = z.object({
  revision: revisionName,
  objects: z.array(name).max(100),
  namespace: name.optional(),
  containedIn: commits,
  precededBy: commits,
});

export const rolloutInput = (parameters: URLSearchParams): unknown => ({
  ...Object.fromEntries(parameters),
  objects: parameters.getAll('object'),
});

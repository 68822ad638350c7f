import * as z from 'zod';
import type { Settings } from '@/lib/common/setting';

/** Which context a `kubeConfig` reaches. With `hub`, only for the cluster of that name. */
export const remoteEntry = z.strictObject({
  kubeConfig: z.string().regex(/^[a-z0-9-]+\/[a-z0-9.-]+$/, 'must name a Secret as NAMESPACE/NAME'),
  context: z.string().min(1, 'must name a context'),
  hub: z.string().min(1).optional(),
});

export type RemoteEntry = z.output<typeof remoteEntry>;

const typedEntry = z
  .string()
  .regex(/=/, 'must look like NAMESPACE/SECRET=CONTEXT')
  .transform((typed) => ({
    kubeConfig: typed.slice(0, typed.indexOf('=')),
    context: typed.slice(typed.indexOf('=') + 1),
  }))
  .pipe(remoteEntry);

export const spokeSettings = {
  remote: {
    flag: '--remote <namespace/secret=context>',
    describe: 'the context that reaches the same cluster as this kubeConfig Secret; may be repeated',
    schema: z.array(typedEntry).optional(),
    repeatable: true,
  },
} satisfies Settings;

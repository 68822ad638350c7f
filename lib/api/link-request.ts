import * as z from 'zod';
import { duration } from '../common/setting';
import { maskCredentials } from '../kube/credentials';
import { parseSelector } from '../kube/selector';
import { STATES } from '../report/report';
import { revisionName } from './rollout-query';

const name = z.string().min(1).max(1024);
// An empty list could be meant as "all" or as "none", and the wrong guess would share too much.
const some = <Item extends z.ZodType>(item: Item) => z.array(item).min(1, 'must not be empty').max(1000).optional();

export const labelSelector = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .superRefine((selector, context) => {
    try {
      parseSelector(selector);
    } catch (error) {
      context.addIssue((error as Error).message);
    }
  });

const fence = z.strictObject({
  namespaces: some(name),
  selector: labelSelector.optional(),
  object: name.optional(),
  followChains: z.boolean().optional(),
});

const words = (most: number) =>
  z
    .string()
    .trim()
    .max(most, `may have at most ${most} characters`)
    .regex(/^[\P{Cc}\t\r\n]*$/u, 'must not hold control characters')
    .transform(maskCredentials)
    .default('');

const common = { title: words(200), note: words(2000), expiresIn: duration.optional() };

const view = z.strictObject({
  ...common,
  cluster: name,
  nodes: z.array(name).max(20_000).default([]),
  revision: revisionName.optional(),
  slice: fence.extend({ kinds: some(name), states: some(z.enum(STATES)) }).optional(),
});

export const linkRequest = z.discriminatedUnion(
  'mode',
  [
    view.extend({
      mode: z.literal('frozen'),
      at: z.iso.datetime({ offset: true }).optional(),
      previewId: name.optional(),
    }),
    view.extend({ mode: z.literal('live') }),
    z.strictObject({
      ...common,
      mode: z.literal('embed'),
      cluster: name.optional(),
      slice: fence.optional(),
      history: z.boolean().optional(),
    }),
  ],
  { error: (issue) => (issue.code === 'invalid_union' ? 'must be "frozen", "live" or "embed"' : undefined) },
);

export type LinkRequestBody = z.input<typeof linkRequest>;
export type LinkRequest = z.output<typeof linkRequest>;
export type ViewRequest = Exclude<LinkRequest, { mode: 'embed' }>;

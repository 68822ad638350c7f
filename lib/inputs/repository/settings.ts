import * as z from 'zod';
import { onOff, type Settings, type ValuesOf } from '@/lib/common/setting';

const pairs = (pattern: RegExp, expected: string) =>
  z
    .array(z.string().regex(pattern, `must be ${expected}`))
    .default([])
    .transform((items) => new Map(items.map((item) => item.split(/=(.*)/s, 2) as [string, string])));

export const repositorySettings = {
  repo: {
    flag: '--repo <dir>',
    describe: 'read a Git checkout; with --from, --kubeconfig or --context add its findings to that cluster',
    schema: z.string().min(1).optional(),
  },
  path: {
    flag: '--path <entry>',
    describe: 'the entry folder of one cluster in the checkout, such as clusters/production',
    schema: z.string().min(1).optional(),
  },
  source: {
    flag: '--source <name=dir>',
    describe: 'the folder that holds the files of a source, by NAME or NAMESPACE/NAME',
    schema: pairs(/^[^=]+=./, 'NAME=DIR'),
    repeatable: true,
  },
  var: {
    flag: '--var <name=value>',
    describe: 'a substitution variable that is defined outside Git',
    schema: pairs(/^[_a-z]\w*=/i, 'NAME=VALUE, with a name of letters, digits and underscores'),
    repeatable: true,
  },
  remoteBases: {
    flag: '--remote-bases',
    describe: 'let kustomize fetch remote bases over the network',
    schema: onOff,
  },
} as const satisfies Settings;

export type RepositoryValues = ValuesOf<typeof repositorySettings>;

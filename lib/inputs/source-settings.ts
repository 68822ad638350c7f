import * as z from 'zod';
import { onOff, type Settings, type ValuesOf } from '@/lib/common/setting';
import { NAMESPACE_NAME } from '@/lib/kube/ref';
import { spokeSettings } from '@/lib/inputs/cluster/spoke-settings';
import { configSettings } from '@/lib/inputs/config-settings';
import { repositorySettings } from '@/lib/inputs/repository/settings';
import { dumpSettings } from '@/lib/inputs/dump/settings';
import { demoSettings } from '@/lib/inputs/recording-settings';

const named = z.string().min(1, 'must not be empty');

const clusterSettings = {
  kubeconfig: {
    flag: '--kubeconfig <file>',
    describe: "the kubeconfig to use (default: $KUBECONFIG, ~/.kube/config, or the Pod's service account)",
    schema: named.optional(),
  },
  context: {
    flag: '--context <name>',
    describe: 'a kubeconfig context; repeat it for several clusters (default: the current context)',
    schema: z.array(named).default([]),
    repeatable: true,
  },
  allContexts: { flag: '--all-contexts', describe: 'read every context of the kubeconfig', schema: onOff },
  namespace: {
    flag: '-n, --namespace <name>',
    describe: 'show only this namespace; may be repeated (default: all)',
    schema: z.array(z.string().regex(NAMESPACE_NAME, 'must be the name of one namespace')).default([]),
    repeatable: true,
  },
  allNamespaces: {
    flag: '-A, --all-namespaces',
    describe: 'read every namespace; it overrides -n',
    schema: z.boolean().optional(),
  },
  clusterName: {
    flag: '--cluster-name <name>',
    describe: "what to call a single cluster in pages and URLs (default: the context's name)",
    schema: named.optional(),
  },
} satisfies Settings;

/** What every command takes to choose its input. */
export const sourceSettings = {
  ...clusterSettings,
  ...spokeSettings,
  ...dumpSettings,
  ...repositorySettings,
  ...configSettings,
  ...demoSettings,
};
export type SourceValues = ValuesOf<typeof sourceSettings>;

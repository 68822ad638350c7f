import * as z from 'zod';
import { trim } from '@/lib/flux/trim';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { SEVERITIES, type Finding } from '@/lib/report/report';
import type { Observation } from '../input';
import { ReadError } from './read-error';

// Snapshots outlive releases. Fields may be added to v1; any other change takes a new version, read beside this one.
const GROUP = 'flux-holdup';
const API_VERSION = `${GROUP}/v1`;
const KIND = 'Snapshot';

const readability = z.enum(['read', 'forbidden', 'pending', 'not-served', 'unread']).catch('unread');
const location = z.object({ file: z.string(), line: z.number() });
const sentence = z.array(
  z.union([z.string(), z.object({ id: z.string(), text: z.string(), quote: z.literal(true).optional() })]),
);

const finding = z.object({
  code: z.custom<Finding['code']>((code) => typeof code === 'string'),
  severity: z.enum(SEVERITIES),
  nodes: z.array(z.string()),
  message: z.string(),
  fix: z.string(),
  parts: z.object({
    message: sentence,
    fix: z.array(
      z.object({
        text: sentence,
        command: z.string().optional(),
        yaml: z.string().optional(),
        names: z.array(z.string()).optional(),
      }),
    ),
  }),
  location: location.optional(),
});

const coverage = z.object({
  origin: z.enum(['cluster', 'dump', 'repository', 'recording']),
  kinds: z.record(
    z.string(),
    z.looseObject({
      status: readability,
      namespaces: z.record(z.string(), readability).optional(),
      resource: z.string().optional(),
      namespaced: z.boolean().optional(),
    }),
  ),
});

const trimmedObjects = z
  .array(z.custom<KubeObject>(isKubeObject))
  .transform((objects) => objects.flatMap((object) => trim(object) ?? []));

const spoke = z.object({
  context: z.string(),
  kubeConfigs: z.array(z.string()),
  read: z.object({ objects: trimmedObjects, coverage }).optional(),
});

const specSchema = z.object({
  cluster: z.string(),
  observedAt: z.iso.datetime(),
  /** How many objects follow the marker, so that a snapshot that was cut off is noticed. */
  objects: z.int().nonnegative(),
  coverage,
  spokes: z.array(spoke).optional(),
  repository: z
    .looseObject({
      applies: z.record(z.string(), z.array(z.string())),
      unresolved: z.record(z.string(), z.string()),
      locations: z.record(z.string(), location),
    })
    .optional(),
  findings: z.array(finding).optional(),
});

export type SnapshotSpec = z.output<typeof specSchema>;

/** The first document of a snapshot: all of an observation that its objects do not say. */
export function snapshotMarker(cluster: string, { objects, now, ...facts }: Observation): KubeObject {
  const spec = { cluster, observedAt: new Date(now).toISOString(), objects: objects.length, ...facts };
  return { apiVersion: API_VERSION, kind: KIND, metadata: { name: 'snapshot' }, spec };
}

export const isSnapshotMarker = ({ apiVersion, kind }: KubeObject): boolean =>
  kind === KIND && apiVersion.startsWith(`${GROUP}/`);

export function readSnapshotMarker(marker: KubeObject, line: number): SnapshotSpec {
  if (marker.apiVersion !== API_VERSION)
    throw new ReadError('this snapshot is from a later Holdup. Upgrade to open it', line);
  const { data, error } = specSchema.safeParse(marker.spec);
  if (data) return data;
  throw new ReadError(
    `the snapshot's header is damaged at ${['spec', ...(error.issues[0]?.path ?? [])].join('.')}`,
    line,
  );
}

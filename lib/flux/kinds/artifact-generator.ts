import { records, text } from '../../kube/fields';
import { type GroupKind, isKind } from '../../kube/group-kind';
import { targetOf } from '../../kube/ref';
import { GENERATOR_GROUP } from '../groups';
import { DEFAULT_MESSAGES, DEFAULT_PROGRESS, KUBECTL_ONLY, NEEDS_ARTIFACT } from './defaults';
import type { FluxKind } from './flux-kind';
import { EXTERNAL_ARTIFACT } from './sources';

export const ARTIFACT_GENERATOR: FluxKind = {
  group: GENERATOR_GROUP,
  kind: 'ArtifactGenerator',
  resource: 'artifactgenerators',
  shortNames: ['ag'],
  controller: 'source-watcher',
  references: {
    dependsOn: 'nothing',
    sources: (spec) => records(spec.sources),
    artifacts: (spec, { namespace }) =>
      records(spec.artifacts).map(({ name }) => targetOf(EXTERNAL_ARTIFACT, namespace, text(name))),
  },
  gates: NEEDS_ARTIFACT,
  applies: undefined,
  progress: { ...DEFAULT_PROGRESS, suspendAnnotation: `${GENERATOR_GROUP}/reconcile` },
  messages: DEFAULT_MESSAGES,
  commands: KUBECTL_ONLY,
};

export const isArtifactGenerator = (ref: GroupKind): boolean => isKind(ref, ARTIFACT_GENERATOR);

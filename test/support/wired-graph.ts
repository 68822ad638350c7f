import { reportNode, reportOf } from './reports';

const KINDS = {
  hr: 'HelmRelease',
  hc: 'HelmChart',
  git: 'GitRepository',
  cm: 'ConfigMap',
  deploy: 'Deployment.apps',
  fi: 'FluxInstance',
};

/** `hr/web` is a HelmRelease, and a bare name a Kustomization. */
export function wiredId(short) {
  const [name, kind] = short.split('/').reverse();
  return `${KINDS[kind] ?? 'Kustomization'}/flux-system/${name}`;
}

/** A Report from lines such as `apps dependsOn infra checksRevision`. Nothing in it blocks. */
export function graphOf(lines, states = {}) {
  const ends = new Set<string>();
  const edges = lines.map((line) => {
    const [from, type, to, flag] = line.split(' ');
    ends.add(from).add(to);
    return { from: wiredId(from), to: wiredId(to), type, blocking: false, ...(flag && { [flag]: true }) };
  });
  return reportOf(
    [...ends].map((short) => reportNode(wiredId(short), { state: states[short] ?? 'declared' })),
    { edges },
  );
}

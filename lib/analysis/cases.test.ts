import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { analyseObjects, caseExpectation, caseNames, caseObjects, casePath, caseReport } from '@/test/support/cases';
import { expectReport } from '@/test/support/expectations';

const OLDER_MESSAGES = [
  [/^Source artifact not found.*/s, 'Source is not ready, artifact not found'],
  [/^health check failed/, 'Health check failed'],
  [/^(HelmChart '[^']+' is not ready).*/s, '$1'],
  [/ dry-run failed \((\w+)\):/, ' dry-run failed, reason: $1:'],
  [/^post build failed for/, 'var substitution failed for'],
  [
    /^Helm (install|upgrade) failed for release .*timeout waiting for.*/s,
    'Helm $1 failed: timed out waiting for the condition',
  ],
];
const OLDER_REASONS = { SourceNotReady: 'ArtifactFailed', ValuesError: 'InitFailed' };

/** As Flux 2.0 would have it: v2beta1, no history, no release inventory, no Stalled on a release. */
function asOlderFlux(object) {
  const { status } = object;
  for (const condition of status?.conditions ?? []) {
    if (!object.apiVersion.includes('toolkit')) break;
    condition.message = OLDER_MESSAGES.reduce((message, [from, to]) => message.replace(from, to), condition.message);
    condition.reason = OLDER_REASONS[condition.reason] ?? condition.reason;
  }
  if (object.kind === 'Kustomization') delete status.history;
  if (object.kind !== 'HelmRelease') return object;
  const gaveUp = status.conditions.some(({ type }) => type === 'Stalled');
  const conditions = status.conditions
    .filter(({ type }) => type === 'Ready' || type === 'Released')
    .map((condition) => ({
      ...condition,
      observedGeneration: undefined,
      ...(gaveUp && condition.type === 'Ready' && { message: 'install retries exhausted' }),
    }));
  const { helmChart, failures, installFailures, lastAttemptedRevision } = status;
  const older = {
    conditions,
    helmChart,
    failures,
    installFailures,
    lastAttemptedRevision,
    observedGeneration: object.metadata.generation,
  };
  return { ...object, apiVersion: 'helm.toolkit.fluxcd.io/v2beta1', status: older };
}

// These also stand in the controllers' own words, or in field names.
const VOCABULARY = new Set([
  'data',
  'secrets',
  'default',
  'webhook',
  'metrics',
  'storage',
  'api',
  'policy',
  'terraform',
  'apps',
  'search',
]);

/** Renames every object and namespace, wherever it is mentioned, so that the order of the names changes too. */
function renamer(objects) {
  const names = objects
    .filter(({ kind }) => !['Event', 'Pod', 'ReplicaSet', 'CustomResourceDefinition'].includes(kind))
    .flatMap(({ metadata }) => [metadata.name, metadata.namespace ?? []].flat());
  const words = new Set(names.flatMap((name) => name.split('-')).concat('typo', 'crash', 'slow'));
  const other = (word) => [...word].map((letter) => String.fromCharCode(219 - letter.charCodeAt(0))).join('');
  const renameText = (text) =>
    text.replace(/(?<![a-zA-Z])[a-z]+(?![a-zA-Z])/g, (word, at) => {
      if (!words.has(word)) return word;
      const before = text.slice(Math.max(0, at - 9), at);
      const after = text.slice(at + word.length, at + word.length + 12);
      const isGroup =
        /^(\.io|\/v\d|_[A-Z])/.test(after) ||
        (word === 'apps' && before.endsWith('.')) ||
        (word === 'external' && after.startsWith('-secrets.io'));
      const isProse = VOCABULARY.has(word) && before.endsWith(' ') && /^[ :]/.test(after);
      return isGroup || isProse ? word : other(word);
    });
  const isOpaque = (key) => /^(apiVersion|manager|app\.kubernetes\.io\/part-of|fieldsV1)$/.test(key);
  const rename = (value, renameKeys = false) => {
    if (typeof value === 'string') return renameText(value);
    if (Array.isArray(value)) return value.map((item) => rename(item, renameKeys));
    if (!value || typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        renameKeys && key.includes('/') ? renameText(key) : key,
        isOpaque(key) ? item : rename(item, renameKeys),
      ]),
    );
  };
  return rename;
}

describe.each(caseNames)('the recorded case %s', (name) => {
  const { cluster: wanted } = caseExpectation(name);

  it('gives the expected Report', () => expectReport(caseReport(name), wanted));

  it('holds as an older Flux would have it', () => {
    const { report } = analyseObjects(caseObjects(name).map(asOlderFlux));
    const mentions = wanted.mentions?.map((word) => (word === '--reset' ? 'flux suspend hr' : word));
    expectReport(report, { ...wanted, mentions });
    expect(JSON.stringify(report)).not.toContain('--reset');
  });

  it('holds with every name changed', () => {
    const objects = caseObjects(name);
    const rename = renamer(objects);
    const { report } = analyseObjects(rename(objects));
    const before = new Set(caseReport(name).nodes.map(({ id }) => id));
    expect(report.nodes.filter(({ id }) => before.has(id))).toEqual([]);
    const mentions = wanted.mentions?.map((word) => (word === 'flux resume' ? word : rename(word)));
    expectReport(report, {
      ...rename(wanted, true),
      mentions,
      findings: wanted.findings?.map(([code, id]) => [code, rename(id)]),
      noFindings: wanted.noFindings,
    });
  });

  it('says each cause in one sentence, with something to do', () => {
    const { causes } = caseReport(name);
    expect(causes).toHaveLength(wanted.causeCount);
    for (const { summary, fix } of causes) {
      expect(summary).toMatch(/^[A-Z](?!.*\. [A-Z])[^\n]{20,260}\.$/);
      expect(fix).toMatch(/\w/);
    }
  });
});

it.each(caseNames.filter((name) => fs.existsSync(casePath(name, 'fixed.yaml'))))(
  '%s has no cause once fixed',
  (name) => {
    expect(caseReport(name, 'fixed.yaml').causes).toEqual([]);
  },
);

it('a dump without the workloads ends the chain at one that is unknown, not missing', () => {
  const { causes, nodes } = analyseObjects(
    caseObjects('deep-chain').filter(({ apiVersion }) => apiVersion.includes('fluxcd')),
  ).report;
  expect(causes).toMatchObject([{ nodes: ['Deployment.apps/certs/cert-manager'], outlook: 'needs-action' }]);
  expect(nodes.find(({ kind }) => kind === 'Deployment').state).toBe('unknown');
});

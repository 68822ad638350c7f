import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { loadAll } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { analyseObjects } from '@/test/support/cases';
import { expectReport } from '@/test/support/expectations';
import { headlineOf } from '../render/headline';
import { digestOf } from '../report/digest';

const FOLDER = path.join(import.meta.dirname, '../../test/reported-cases');

function reportOf(name, file) {
  const documents = loadAll(gunzipSync(fs.readFileSync(path.join(FOLDER, name, file))).toString());
  return analyseObjects(documents.flatMap((document) => document?.items ?? document ?? [])).report;
}

describe.each(fs.readdirSync(FOLDER))('%s', (name) => {
  const { story, cluster } = JSON.parse(fs.readFileSync(path.join(FOLDER, name, 'expected.json'), 'utf8'));

  it(story, () => {
    const report = reportOf(name, 'cluster.yaml.gz');
    expectReport(report, cluster);
    const { title } = headlineOf(digestOf(report));
    for (const object of cluster.prints ?? []) expect(title).toContain(object);
    expect(report.causes.map(({ summary }) => summary).filter((summary) => summary.length > 250)).toEqual([]);
  });

  if (fs.existsSync(path.join(FOLDER, name, 'fixed.yaml.gz')))
    it('has no cause once it is fixed', () => expect(reportOf(name, 'fixed.yaml.gz').causes).toEqual([]));
});

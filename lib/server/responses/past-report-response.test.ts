import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pastReportResponse } from './past-report-response';

const edit = fc.record({ at: fc.nat(1000), removed: fc.nat(400), added: fc.nat(3), gzip: fc.boolean() });

test('Reports that share most of their nodes each come out whole', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 2 }), async (edits) => {
      let made = 0;
      const fresh = (length) => Array.from({ length }, () => ({ id: `né-${made++}` }));
      let nodes = fresh(1000);
      for (const { at, removed, added, gzip } of edits) {
        nodes = nodes.toSpliced(at, removed, ...fresh(added));
        const report = { schemaVersion: 1, causes: [], nodes, edges: [] };
        const body = Buffer.from(await pastReportResponse(report, gzip).arrayBuffer());
        expect((gzip ? gunzipSync(body) : body).toString()).toBe(JSON.stringify(report));
      }
    }),
    { seed: 7, numRuns: 40 },
  );
});

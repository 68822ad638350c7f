import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { observedAtOf } from '@/lib/flux/dump-coverage';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { analyseObjects, caseNames } from '@/test/support/cases';
import { freshReport } from '@/test/support/cluster-report';

describe.skipIf(!hasApiServer())('a case gives the same Report from a real API server as from its dump', () => {
  let api;
  beforeAll(async () => void (api = await startApiServer()));
  afterAll(() => api?.stop());

  test.each(caseNames)('%s', async (name) => {
    await api.clear();
    const objects = await api.loadCase(name);
    const live = await freshReport({ kubeconfig: api.kubeconfig }, observedAtOf(objects));
    expect(live).toEqual(analyseObjects(objects).report);
  });
});

import { expect, test } from 'vitest';
import { FLEET_CAUSES, generateFleet } from '@/bench/fleet';
import { isFluxKind } from '@/lib/flux/kinds';
import { refOf } from '@/lib/kube/ref';
import { analyseObjects } from './support/cases';

test.each([300, 301, 1000])('a fleet of %i has as many Flux objects, and a cause for each incident', (size) => {
  const fleet = generateFleet({ size });
  expect(fleet.map(refOf).filter(isFluxKind)).toHaveLength(size);
  expect(analyseObjects(fleet).report.causes).toHaveLength(FLEET_CAUSES);
});

import { expect, it } from 'vitest';
import { celEvaluator } from './cel-evaluator';

const target = {
  apiVersion: 'example.io/v1',
  kind: 'Thing',
  metadata: { name: 'x', generation: 2, labels: { 'app/version': '1' } },
  status: {
    ratio: 0.5,
    text: `${'a'.repeat(5000)}!`,
    many: Array.from({ length: 200 }, (_, n) => n),
    conditions: [{ type: 'Ready', status: 'True' }],
  },
};

it.each([
  "status.conditions.filter(e, e.type == 'Ready').all(e, e.status == 'True')",
  'metadata.generation + 1 == 3 && status.ratio < 1.0',
  "status.?nothing.orValue('none') == 'none' && !has(status.nothing)",
  "metadata.name.matches('(?i)^X$') && matches(kind, '^T') && 'matches('.replace('(', '').charAt(0) == 'm'",
  "sets.contains(status.conditions.map(c, c.type), ['Ready'])",
])('%s holds', (expression) => expect(celEvaluator.evaluate(expression, target)).toEqual({ result: true }));

it('gives self and dep to a readyExpr', () => {
  expect(
    celEvaluator.evaluate("dep.metadata.labels['app/version'] == self.metadata.labels['app/version']", target, target),
  ).toEqual({ result: true });
});

it('matches in linear time, where backtracking would never end', () => {
  expect(celEvaluator.evaluate("(status.text) . matches('^(a+)+$')", target)).toEqual({ result: false });
});

it('stops a runaway expression, and does not call it false', () => {
  const runaway =
    'status.many.all(a, status.many.all(b, status.many.all(c, status.many.all(d, status.many.all(e, true)))))';
  expect(celEvaluator.evaluate(runaway, target)).toEqual({
    error: expect.stringContaining('ran for more than'),
    certain: false,
  });
});

it('tells an error that the controller would have too from a limit of its own', () => {
  expect(celEvaluator.evaluate('status.nothing', target)).toMatchObject({ certain: true });
  expect(celEvaluator.evaluate('kind.reverse() == "x"', target)).toMatchObject({ certain: false });
  expect(celEvaluator.evaluate('1 +', target)).toMatchObject({ certain: false });
});

it('lists the paths that an expression reads', () => {
  expect(celEvaluator.paths("dep.metadata.labels['a/b'] == 'x' && has(self.spec.?y)")).toEqual([
    ['dep', 'metadata', 'labels', 'a/b'],
    ['self', 'spec', 'y'],
  ]);
});

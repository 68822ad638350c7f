import { expect, it } from 'vitest';
import { resourceName } from '../flux/resource-name';

it.each([
  ['Workspace', 'workspaces'],
  ['Ingress', 'ingresses'],
  ['Policy', 'policies'],
  ['Gateway', 'gateways'],
  ['Elasticsearch', 'elasticsearches'],
  ['Sandbox', 'sandboxes'],
  ['Endpoints', 'endpoints'],
])('guesses the plural of %s', (kind, plural) => {
  expect(resourceName({ group: 'example.com', kind }, undefined)).toBe(plural);
});

it("takes discovery's word over a guess", () => {
  const coverage = { origin: 'cluster', kinds: { 'Redis.example.com': { status: 'read', resource: 'redis' } } };
  expect(resourceName({ group: 'example.com', kind: 'Redis' }, coverage)).toBe('redis');
});

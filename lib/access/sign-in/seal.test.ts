import { expect, it } from 'vitest';
import { seal, unseal } from './seal';

it('opens a sealed text only with its whole tag', () => {
  const sealed = seal('token', 'secret');
  expect(unseal(sealed, 'secret')).toBe('token');
  const [nonce, tag, body] = sealed.split('.');
  const shortTag = Buffer.from(tag, 'base64url').subarray(0, 4).toString('base64url');
  expect(() => unseal([nonce, shortTag, body].join('.'), 'secret')).toThrow();
});

import { expect, it } from 'vitest';
import { pack, unpack } from './packed';

it('opens what format 1 wrote', () => {
  const stored = Buffer.from('AR+LCAAAAAAAAAOrVipOzkjNTQxLLSrOzM9TsjLUUcrLT0ktVrKKjq0FADzts8QeAAAA', 'base64');
  expect(unpack(stored)).toEqual({ schemaVersion: 1, nodes: [] });
});

it('refuses a format that it does not know yet', () => {
  const stored = pack({});
  stored[0] = 3;
  expect(() => unpack(stored)).toThrow('written by a newer release of Holdup');
});

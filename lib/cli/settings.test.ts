import { describe, expect, it } from 'vitest';
import { listenSettings } from '../server/launcher/listen-settings';
import { sourceSettings } from '../inputs/source-settings';
import { readSettings } from './settings';

const read = (flags, env = {}) => readSettings({ ...listenSettings, ...sourceSettings }, flags, env);

describe('a setting', () => {
  it('comes from its flag, else its variable, else its default', () => {
    expect(read({ port: '81' }, { HOLDUP_PORT: '82' }).port).toBe(81);
    expect(read({}, { HOLDUP_PORT: '82', PORT: '83' }).port).toBe(82);
    expect(read({}, { PORT: '83' }).port).toBe(83);
    expect(read({}, { HOLDUP_PORT: '' }).port).toBe(3000);
  });

  it('reads lists and switches from a variable', () => {
    const env = { HOLDUP_CONTEXT: 'eu, us,', HOLDUP_NAMESPACE: 'web', HOLDUP_DEMO: 'TRUE', HOLDUP_ALL_CONTEXTS: '0' };
    expect(read({}, env)).toMatchObject({ context: ['eu', 'us'], namespace: ['web'], demo: true, allContexts: false });
  });

  it('ignores the variable that Kubernetes makes of a Service named holdup', () => {
    expect(read({}, { HOLDUP_PORT: 'tcp://10.96.0.7:80' }).port).toBe(3000);
  });

  it('is named as it was given when it is not valid, together with every other', () => {
    expect(() => read({ port: 'http' }, { HOLDUP_DEMO: 'maybe' })).toThrow(
      '--port is not valid: must be a whole number from 0 to 65535\nHOLDUP_DEMO (--demo) is not valid: expected boolean',
    );
  });

  it.each([
    { port: '65536' },
    { port: '80.5' },
    { port: ' ' },
    { basePath: 'holdup' },
    { basePath: '/a"b' },
    { basePath: '/../a' },
    { basePath: '//a' },
    { publicUrl: 'holdup.example' },
    { publicUrl: 'ftp://holdup.example' },
    { publicUrl: 'https://holdup.example/?a' },
    { namespace: ['a/b'] },
    { demoAt: 'noon' },
  ])('refuses %j', (flags) => {
    expect(() => read(flags)).toThrow('is not valid');
  });
});

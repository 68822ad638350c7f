import * as z from 'zod';
import type { Settings } from '@/lib/common/setting';

const BASE_PATH = /^(\/[\w~-][\w.~-]*)*$/;
const withoutLastSlash = (text: string) => text.replace(/\/$/, '');

export const listenSettings = {
  port: {
    flag: '--port <number>',
    describe: 'the port to listen on, also read from PORT; 0 takes a free one',
    alsoVariable: 'PORT',
    schema: z
      .string()
      .refine((text) => /^\d+$/.test(text) && Number(text) <= 65_535, 'must be a whole number from 0 to 65535')
      .transform(Number)
      .default(3000),
  },
  host: {
    flag: '--host <address>',
    describe: 'the address to listen on',
    schema: z.string().min(1, 'must name an address').default('127.0.0.1'),
  },
  publicUrl: {
    flag: '--public-url <url>',
    describe: 'the URL at which others reach Holdup, for links and sign-in',
    schema: z
      .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
      .transform((text) => new URL(text))
      .refine((url) => !url.search && !url.hash && !url.username, 'must have no query, fragment or credentials')
      .refine((url) => BASE_PATH.test(withoutLastSlash(url.pathname)), 'must have a path like /holdup, or none')
      .transform((url) => withoutLastSlash(url.href))
      .optional(),
  },
  basePath: {
    flag: '--base-path <path>',
    describe: 'serve under a sub-path, such as /holdup (default: the path of --public-url)',
    schema: z
      .string()
      .transform(withoutLastSlash)
      .pipe(z.string().regex(BASE_PATH, 'must look like /holdup'))
      .optional(),
  },
  logLevel: {
    flag: '--log-level <level>',
    describe: 'debug (which logs each request), info, warn, error or silent',
    schema: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  },
  logFormat: {
    flag: '--log-format <format>',
    describe: 'json or text (default: text on a terminal, else json)',
    schema: z.enum(['json', 'text']).optional(),
  },
} satisfies Settings;

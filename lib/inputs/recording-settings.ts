import * as z from 'zod';
import { onOff, type Settings } from '../common/setting';
import { MARKS } from './recording';

export const demoSettings = {
  demo: { flag: '--demo', describe: 'play the recording of an incident instead of reading a cluster', schema: onOff },
  demoAt: {
    flag: '--demo-at <moment>',
    describe: `where the demo opens: ${MARKS.join(', ')}, or an ISO time within the recording`,
    schema: z
      .union([z.enum(MARKS), z.iso.datetime()], { error: `expected one of ${MARKS.join(', ')}, or an ISO time` })
      .default('incident'),
  },
} satisfies Settings;

export const playbackSettings = {
  demoSpeed: {
    flag: '--demo-speed <factor>',
    describe: 'how fast the demo plays; 0 holds it still',
    schema: z.coerce.number().min(0).max(100).default(1),
  },
} satisfies Settings;

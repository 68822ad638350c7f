import { TriangleAlert } from 'lucide-react';
import type { Verdict } from '@/lib/api/status-summary';
import { OUTLOOK_LOOKS, STATE_LOOKS, type Look } from '../ui/looks';

export const VERDICT_LOOKS: Record<Verdict, Look> = {
  ...OUTLOOK_LOOKS,
  progressing: STATE_LOOKS.progressing,
  suspended: STATE_LOOKS.suspended,
  'at-risk': { tone: 'warning', icon: TriangleAlert, word: 'At risk' },
  ready: STATE_LOOKS.ready,
  unknown: STATE_LOOKS.unknown,
};

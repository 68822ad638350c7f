import { TriangleAlert } from 'lucide-react';
import type { OverallStatus } from '@/lib/api/status-summary';
import { OUTLOOK_LOOKS, STATE_LOOKS, type Look } from '../ui/looks';

export const STATUS_LOOKS: Record<OverallStatus, Look> = {
  ...OUTLOOK_LOOKS,
  progressing: STATE_LOOKS.progressing,
  suspended: STATE_LOOKS.suspended,
  'at-risk': { tone: 'warning', icon: TriangleAlert, word: 'At risk' },
  ready: STATE_LOOKS.ready,
  unknown: STATE_LOOKS.unknown,
};

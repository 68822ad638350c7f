import type { Outlook } from './report';

/** Within a sentence. */
export const OUTLOOK_WORDS: Record<Outlook, string> = {
  'needs-action': 'needs action',
  deadlock: 'deadlock',
  'self-heals': 'clears by itself',
};

/** Standing alone. */
export const OUTLOOK_TITLES: Record<Outlook, string> = {
  'needs-action': 'Needs action',
  deadlock: 'Deadlock',
  'self-heals': 'Clears by itself',
};

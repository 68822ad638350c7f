import type { Cause, Outlook } from './report';

/** An outlook as it is put to a person, to whom an unconfirmed one is no promise. */
export type ShownOutlook = Outlook | 'unconfirmed';

export const shownOutlook = ({ outlook, unconfirmed }: Pick<Cause, 'outlook' | 'unconfirmed'>): ShownOutlook =>
  unconfirmed && outlook === 'self-heals' ? 'unconfirmed' : outlook;

/** Within a sentence. */
export const OUTLOOK_WORDS: Record<ShownOutlook, string> = {
  'needs-action': 'needs action',
  deadlock: 'deadlock',
  'self-heals': 'clears by itself',
  unconfirmed: 'cannot tell yet',
};

/** Standing alone. */
export const OUTLOOK_TITLES: Record<ShownOutlook, string> = {
  'needs-action': 'Needs action',
  deadlock: 'Deadlock',
  'self-heals': 'Clears by itself',
  unconfirmed: 'Cannot tell yet',
};

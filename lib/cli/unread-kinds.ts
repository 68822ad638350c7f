import type { Report } from '@/lib/report/report';

/** The kinds of a Report's blind spots, with commas. Empty when all could be read. */
export const unreadKinds = ({ blindSpots }: Report): string =>
  [...new Set(blindSpots.map(({ kind }) => kind))].join(', ');

import { createHash } from 'node:crypto';

/** What is stored of a link's token or a session's. It is random, so a fast hash without salt is enough. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');

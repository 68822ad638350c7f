import { randomBytes } from 'node:crypto';

/** 160 random bits. Hexadecimal, because chats drop a trailing `-` and read `_` as emphasis. */
export const newToken = (): string => randomBytes(20).toString('hex');

// C0 and C1 controls but for tab and newline, and the marks that reorder text.
export const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;
const COLOUR_CODES = /\u001b\[[0-9;]*m/g;

/** Text from a cluster, made harmless for a terminal. */
export const clean = (text: string): string => text.replace(COLOUR_CODES, '').replace(CONTROLS, '');

/** Stands where a value was dropped, so that an expression which reads it is not evaluated on a gap. */
export const NOT_KEPT = '(not kept)';

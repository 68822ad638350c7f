/**
 * What came of looking for the reason of a failure outside the object.
 * - `blocked`: it lies in another node, and an edge says so.
 * - `recovered`: it lay in another node, which is well again.
 * - undefined: none was found.
 */
export type Outcome = 'blocked' | 'recovered' | undefined;

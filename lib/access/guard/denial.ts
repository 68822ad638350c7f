/** Thrown inside the guard to answer a request with an error. Its words are for the person who made the request. */
export class Denial extends Error {
  constructor(
    readonly status: number,
    readonly title: string,
    message: string,
    /** A way on, as a link on the page. */
    readonly action?: { readonly label: string; readonly href: string },
  ) {
    super(message);
  }
}

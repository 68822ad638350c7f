export type PageQuery = Record<string, string | string[] | undefined>;

/** What Next hands a page as its `searchParams`, in the form that routes and the browser have. */
export const toSearchParams = (query: PageQuery): URLSearchParams =>
  new URLSearchParams(
    Object.entries(query).flatMap(([name, values = []]) => [values].flat().map((value) => [name, value])),
  );

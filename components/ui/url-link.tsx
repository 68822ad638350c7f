import type { ComponentProps, MouseEvent } from 'react';
import { patchedSearch, setUrlParams, useUrlParams, type UrlPatch } from './use-url-params';

/** Takes a click on a link over, unless it asks for a new tab or window. */
export const inPlace = (act: () => void) => (event: MouseEvent) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  act();
};

/** A link to this page with some of its parameters changed. */
export function UrlLink({ patch, ...rest }: ComponentProps<'a'> & { patch: UrlPatch }) {
  return (
    <a href={patchedSearch(useUrlParams(), patch) || '?'} onClick={inPlace(() => setUrlParams(patch))} {...rest} />
  );
}

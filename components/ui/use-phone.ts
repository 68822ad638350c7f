import { useSyncExternalStore } from 'react';

/** Tailwind's `max-md`. */
const PHONE = '(width < 48rem)';

function subscribe(onChange: () => void) {
  const list = matchMedia(PHONE);
  list.addEventListener('change', onChange);
  return () => list.removeEventListener('change', onChange);
}

export const isPhone = (): boolean => matchMedia(PHONE).matches;

/** False on the server. */
export const usePhone = (): boolean => useSyncExternalStore(subscribe, isPhone, () => false);

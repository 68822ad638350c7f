import { useEffect, useRef, useState } from 'react';

const REPORT_EVERY_MS = 150;

/** The handle follows the pointer at once, while the page is told of the latest moment a few times a second. */
export function useScrubbing(at: string | undefined, onChange: (at: string | undefined) => void) {
  const [ahead, setAhead] = useState<{ at: string | undefined }>();
  const latest = useRef(at);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  function scrubTo(moment: string | undefined) {
    latest.current = moment;
    setAhead({ at: moment });
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      onChange(latest.current);
      setAhead(undefined);
    }, REPORT_EVERY_MS);
  }
  return [ahead ? ahead.at : at, scrubTo] as const;
}

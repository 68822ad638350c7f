// A flow that runs into a bar, as in public/share/icon.svg.
const MARK = 'M5.5 12h8M10.5 8.5 14 12l-3.5 3.5M18 7v10';

export function Logo() {
  return (
    <span className="inline-flex items-center gap-2 text-base font-semibold tracking-tight">
      <svg viewBox="0 0 24 24" className="size-6 shrink-0" aria-hidden>
        <rect width="24" height="24" rx="6" className="fill-ink" />
        <path d={MARK} className="fill-none stroke-surface stroke-2" strokeLinecap="round" strokeLinejoin="round" />
      </svg>
      <span className="max-sm:sr-only">Holdup</span>
    </span>
  );
}

import { LoaderCircle } from 'lucide-react';

export function Loading({ what }: { what: string }) {
  return (
    <p role="status" className="m-auto flex items-center justify-center gap-2 p-8 text-muted">
      <LoaderCircle className="size-4 animate-spin" aria-hidden />
      {what}…
    </p>
  );
}

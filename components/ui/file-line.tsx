import { FileCode } from 'lucide-react';
import type { Location } from '@/lib/flux/repository-facts';

export function FileLine({ location: { file, line } }: { location: Location }) {
  return (
    <p className="flex gap-1.5 font-mono text-2xs wrap-anywhere text-muted">
      <FileCode className="mt-px size-3.5 shrink-0" aria-hidden />
      {file}:{line}
    </p>
  );
}

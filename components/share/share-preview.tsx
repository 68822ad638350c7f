import { type Ref, useMemo } from 'react';
import type { SharedView } from '@/lib/api/share-link';
import { SelectNodeContext } from '../ui/selection';
import { Notice } from './form-parts';
import { linkPageOf } from './link-page';
import { SharedContent } from './shared-content';

export function SharePreview({
  shared,
  fault,
  ref,
}: {
  shared?: SharedView;
  fault?: string;
  ref: Ref<HTMLDivElement>;
}) {
  const page = useMemo(() => shared && linkPageOf(shared), [shared]);
  return (
    <div className="flex min-w-0 flex-col">
      <p className="mb-1 font-medium">Preview</p>
      <section
        aria-label="Preview"
        tabIndex={0}
        className="relative min-h-104 flex-1 basis-0 overflow-y-auto rounded-lg border bg-canvas p-4"
      >
        {fault && <Notice fault>{fault}</Notice>}
        {!fault && !shared && <p className="text-muted">Loading…</p>}
        {/* Names are plain text here, as they are for whoever opens the link. */}
        <SelectNodeContext value={undefined}>
          <div ref={ref}>{!fault && shared && page && <SharedContent shared={shared} page={page} />}</div>
        </SelectNodeContext>
      </section>
    </div>
  );
}

import { briefRevision } from '@/lib/flux/revision';
import { rolloutPatch } from '../dashboard/navigate';
import { NodeRow } from '../ui/node-row';
import { PagedList } from '../ui/paged-list';
import { UrlLink } from '../ui/url-link';
import type { HeldRevision } from './replacement';

export function CommitSources({ sources }: { sources: readonly HeldRevision[] }) {
  if (sources.length === 0) return null;
  return (
    <section>
      <h2 className="mb-2 eyebrow">Current revision of each source</h2>
      <PagedList
        items={sources}
        first={12}
        label="Sources"
        className="divide-y rounded-lg border bg-surface shadow-card"
      >
        {({ id, revision }) => (
          <li key={id} className="flex flex-wrap items-baseline justify-between gap-x-3 px-4 py-2">
            <NodeRow id={id} />
            {revision ? (
              <UrlLink patch={rolloutPatch(revision)} className="link font-mono text-xs wrap-anywhere">
                {briefRevision(revision)}
              </UrlLink>
            ) : (
              <span className="text-xs text-muted">nothing yet</span>
            )}
          </li>
        )}
      </PagedList>
    </section>
  );
}

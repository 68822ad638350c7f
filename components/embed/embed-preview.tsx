import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { withBasePath } from '@/lib/api/base-path';
import { Notice } from '../share/form-parts';
import { ClockProvider } from '../ui/clock';
import { EmbedCard, EmbedRefusal } from './embed-card';
import { pollEmbed } from './poll-embed';

/** Drawn in place, because the dashboard is not among the origins that may frame the embed. */
export function EmbedPreview({ query }: { query: string }) {
  const { data, error } = useQuery({
    queryKey: ['embed-preview', query],
    queryFn: () => pollEmbed(withBasePath(`/embed/view?${query}`), undefined),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section aria-label="Preview">
      <p className="mb-1 font-medium">Preview</p>
      {error && <Notice fault>{error.message}</Notice>}
      {data && (
        <div className="overflow-hidden rounded-lg border shadow-card">
          {'view' in data ? (
            <ClockProvider clock={data.clock}>
              <EmbedCard view={data.view} />
            </ClockProvider>
          ) : (
            <EmbedRefusal {...data} />
          )}
        </div>
      )}
    </section>
  );
}

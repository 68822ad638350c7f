import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { withBasePath } from '@/lib/api/base-path';
import type { LinkSummary, MadeLink, SharedView, SharePolicy } from '@/lib/api/share-link';
import type { LinkRequestBody } from '@/lib/api/link-request';
import { restoreLists, type Shortened } from '@/lib/base/list-edits';
import { at } from '@/lib/kube/fields';
import { fetchJson } from '../live/fetch-json';

const LIST = ['links', 'list'];

const api = (path = '') => withBasePath(`/api/v1/links${path}`);
const posting = (body: LinkRequestBody) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

export const useSharePolicy = () =>
  useQuery({ queryKey: ['links', 'policy'], queryFn: () => fetchJson<SharePolicy>(api('/policy')) });

export const useLinkPreview = (body: LinkRequestBody) =>
  useQuery({
    queryKey: ['links', 'preview', body],
    queryFn: () => fetchJson<Shortened<SharedView>>(api('/preview?compact'), posting(body)).then(restoreLists),
    structuralSharing: false,
    placeholderData: keepPreviousData,
    // What is on the screen is what a frozen link will show, so it changes only when the maker asks.
    refetchOnWindowFocus: false,
    retry: (failures, error) => failures < 5 && at(error, 'status') === 503,
    retryDelay: 1000,
    gcTime: 0,
  });

export const useLinks = () =>
  useQuery({
    queryKey: LIST,
    queryFn: async () => (await fetchJson<{ links: LinkSummary[] }>(api())).links,
    retry: false,
  });

function useLinkChange<Input, Output>(mutationFn: (input: Input) => Promise<Output>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, gcTime: 0, onSettled: () => void client.invalidateQueries({ queryKey: LIST }) });
}

export const useMakeLink = () => useLinkChange((body: LinkRequestBody) => fetchJson<MadeLink>(api(), posting(body)));

export const useRevokeLink = () => useLinkChange((id: string) => fetchJson<void>(api(`/${id}`), { method: 'DELETE' }));

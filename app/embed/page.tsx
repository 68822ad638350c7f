import type { Metadata } from 'next';
import { Embed } from '@/components/embed/embed';
import { CANNOT_SHOW } from '@/components/embed/poll-embed';
import { parseTheme } from '@/components/ui/theme';
import { withBasePath } from '@/lib/api/base-path';
import { bearerOfToken } from '@/lib/server/routes/bearer-of-token';
import { currentViewer } from '@/lib/server/routes/current-viewer';
import { timedEmbed } from '@/lib/server/routes/embed-response';
import { type PageQuery, toSearchParams } from '@/lib/server/routes/page-query';
import { explainRefusal } from '@/lib/server/routes/refusals';

export const metadata: Metadata = { title: 'Flux status', robots: { index: false }, referrer: 'no-referrer' };

export default async function EmbedPage(props: { searchParams: Promise<PageQuery> }) {
  const parameters = toSearchParams(await props.searchParams);
  const token = parameters.get('token');
  parameters.delete('token');

  const read = async () =>
    timedEmbed(token === null ? { viewer: await currentViewer() } : await bearerOfToken(token, 'embed'), parameters);
  const initial = await read().catch((error: unknown) => ({
    title: CANNOT_SHOW,
    message: explainRefusal(error).message,
  }));
  const path = token === null ? '/embed/view' : `/share/${encodeURIComponent(token)}/view`;
  return (
    <Embed
      initial={initial}
      pollUrl={withBasePath(`${path}?${parameters}`)}
      theme={parseTheme(parameters.get('theme'))}
    />
  );
}

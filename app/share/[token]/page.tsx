import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { connection } from 'next/server';
import { cache } from 'react';
import { linkPageOf, pageNumbersOf } from '@/components/share/link-page';
import { titleOf, unfurlText } from '@/components/share/plain-words';
import { LiveSharedPage, SharedPage } from '@/components/share/shared-page';
import { withBasePath } from '@/lib/api/base-path';
import { type PageQuery, toSearchParams } from '@/lib/server/routes/page-query';
import { runtime } from '@/lib/server/runtime';

interface Props {
  params: Promise<{ token: string }>;
  searchParams: Promise<PageQuery>;
}

// The launcher's gate has turned bad tokens away, but a link may end in between.
const open = cache(async (token: string) => {
  await connection();
  return (await runtime().links.open(token)) ?? notFound();
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const shared = await open((await params).token);
  const words = { title: titleOf(shared), description: unfurlText(shared) };
  return {
    ...words,
    openGraph: { ...words, type: 'website', siteName: 'Holdup' },
    twitter: { ...words, card: 'summary' },
    robots: { index: false, follow: false },
    referrer: 'no-referrer',
  };
}

export default async function Page({ params, searchParams }: Props) {
  const { token } = await params;
  const shared = await open(token);
  const numbers = pageNumbersOf(toSearchParams(await searchParams));
  const content = {
    shared: { ...shared, view: { ...shared.view, report: undefined, rollout: undefined } },
    page: linkPageOf(shared, numbers),
    numbers,
  };
  if (shared.mode === 'frozen') return <SharedPage {...content} />;
  return <LiveSharedPage {...content} linkUrl={withBasePath(`/share/${token}`)} />;
}

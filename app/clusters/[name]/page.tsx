import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import { notFound } from 'next/navigation';
import { Dashboard } from '@/components/dashboard/dashboard';
import { firstScreenOf } from '@/components/dashboard/first-screen';
import { isFirstView, parseViewState } from '@/components/dashboard/view-state';
import { firstPictureOf, PANE_COOKIE } from '@/components/graph/first-picture';
import { clusterPath } from '@/lib/api/base-path';
import { currentViewer } from '@/lib/server/routes/current-viewer';
import { toSearchParams, type PageQuery } from '@/lib/server/routes/page-query';
import { runtime } from '@/lib/server/runtime';

interface Props {
  params: Promise<{ name: string }>;
  searchParams: Promise<PageQuery>;
}

/** Next hands a page its parameter still percent-encoded. */
async function clusterOf({ params }: Props): Promise<string> {
  const { name } = await params;
  return runtime().clusters.names.find((each) => clusterPath(each) === `/clusters/${name}`) ?? name;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  await currentViewer();
  return { title: await clusterOf(props) };
}

export default async function ClusterPage(props: Props) {
  const viewer = await currentViewer();
  const view = await runtime().clusters.view(viewer, await clusterOf(props));
  if (!view) notFound();
  const state = parseViewState(toSearchParams(await props.searchParams));
  const { report, ...initial } = view;
  const screen = report && firstScreenOf(report, view.origin, state);
  const picture =
    screen?.scene?.shape === 'chains' && screen.scene.cards.length > 0 && isFirstView(state)
      ? await firstPictureOf(screen.scene, (await cookies()).get(PANE_COOKIE)?.value)
      : undefined;
  return <Dashboard initial={initial} firstScreen={screen && { ...screen, picture }} identity={viewer.identity} />;
}

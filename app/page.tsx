import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { Fleet } from '@/components/fleet/fleet';
import { fleetRow } from '@/components/fleet/fleet-rows';
import { clusterPath } from '@/lib/api/base-path';
import { currentViewer } from '@/lib/server/routes/current-viewer';
import { runtime } from '@/lib/server/runtime';

export const metadata: Metadata = { title: 'Fleet · Holdup' };

export default async function FleetPage() {
  const viewer = await currentViewer();
  const { clusters } = runtime();
  const [only, ...others] = clusters.names;
  if (only !== undefined && others.length === 0) redirect(clusterPath(only));
  return <Fleet initial={(await clusters.summaries(viewer)).map(fleetRow)} identity={viewer.identity} />;
}

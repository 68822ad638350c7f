'use client';

import { Download, Unlink } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { GONE } from '@/lib/api/share-link';
import { cutOff } from '../live/cut-off';
import { useLiveView } from '../live/use-live-view';
import { ROLLOUT_LOST, useRollout } from '../rollout/use-rollout';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Moment } from '../ui/time';
import { linkPageOf } from './link-page';
import { SharedContent, type SharedContentProps } from './shared-content';
import { downloadFile, PAGE_CLASS } from './standalone-file';

export function SharedPage({ shared, page, numbers }: SharedContentProps) {
  const content = useRef<HTMLDivElement>(null);
  return (
    <div className={PAGE_CLASS}>
      <main ref={content}>
        <SharedContent shared={shared} page={page} numbers={numbers} />
      </main>
      <footer className="mt-8 flex flex-wrap items-center justify-between gap-3 text-xs text-muted">
        <p>
          A read-only link from Holdup. It expires <Moment at={shared.expiresAt} />.
        </p>
        {shared.mode === 'frozen' && (
          <Button size="small" icon={Download} onClick={() => downloadFile(content.current, shared)}>
            Download file
          </Button>
        )}
      </footer>
    </div>
  );
}

/** It shows the page that the server made until it has all that it needs to make its own. */
export function LiveSharedPage({ shared, page, numbers, linkUrl }: SharedContentProps & { linkUrl: string }) {
  const view = useLiveView(`${linkUrl}/compact/stream`, shared.view);
  const { data, isError } = useRollout(`${linkUrl}/rollout`, shared.revision);
  const isLoaded = view.synced && (shared.revision === undefined || data !== undefined);
  const current = useMemo(
    () => (isLoaded ? linkPageOf({ ...shared, view: { ...view, rollout: data?.rollout } }, numbers) : page),
    [isLoaded, shared, view, data, numbers, page],
  );
  const connection = isError
    ? cutOff(view.connection, Date.parse((data ?? shared.view).clock.now), ROLLOUT_LOST)
    : view.connection;
  // Reloading leaves nothing of the link in the tab, its title included.
  useEffect(() => {
    if (view.ended) location.reload();
  }, [view.ended]);
  return view.ended ? (
    <GonePage />
  ) : (
    <SharedPage shared={{ ...shared, view: { ...view, connection } }} page={current} numbers={numbers} />
  );
}

export function GonePage() {
  return (
    <main className="flex min-h-dvh">
      <EmptyState icon={Unlink} title={GONE.title} level={1}>
        <p>{GONE.message}</p>
      </EmptyState>
    </main>
  );
}

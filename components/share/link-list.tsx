import type { LinkMode, LinkSummary } from '@/lib/api/share-link';
import { Button } from '../ui/button';
import { Moment } from '../ui/time';
import { Notice } from './form-parts';
import { useLinks, useRevokeLink } from './use-links';

const MODE_WORDS: Record<LinkMode, string> = { frozen: 'Frozen', live: 'Live', embed: 'Embed token' };

/** The viewer's own links or embed tokens. Their URLs cannot be shown again, since only hashes are kept. */
export function LinkList({ embeds }: { embeds: boolean }) {
  const { data, error } = useLinks();
  const revoke = useRevokeLink();
  const links = data?.filter(({ mode }) => (mode === 'embed') === embeds);
  const fault = revoke.error ?? error;
  return (
    <div className="space-y-3">
      {fault && <Notice fault>{fault.message}</Notice>}
      {!data && !error && <p className="py-8 text-center text-muted">Loading…</p>}
      {links?.length === 0 && (
        <p className="py-8 text-center text-muted">You have no open {embeds ? 'embed tokens' : 'links'}.</p>
      )}
      <ul className="divide-y rounded-lg border empty:hidden">
        {links?.map((link) => (
          <Row key={link.id} link={link} busy={revoke.isPending} onRevoke={() => revoke.mutate(link.id)} />
        ))}
      </ul>
    </div>
  );
}

function Row({ link, busy, onRevoke }: { link: LinkSummary; busy: boolean; onRevoke: () => void }) {
  const title = link.title || 'Untitled';
  return (
    <li className="flex items-center justify-between gap-3 px-3.5 py-2.5">
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{title}</p>
        <p className="text-xs text-muted">
          {MODE_WORDS[link.mode]} · {link.cluster || 'every cluster'} · made <Moment at={link.createdAt} /> · expires{' '}
          <Moment at={link.expiresAt} />
        </p>
      </div>
      <Button size="small" disabled={busy} onClick={onRevoke} aria-label={`Revoke ${title}`}>
        Revoke
      </Button>
    </li>
  );
}

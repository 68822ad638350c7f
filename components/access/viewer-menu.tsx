'use client';

import { useMutation } from '@tanstack/react-query';
import { LogOut, UserRound } from 'lucide-react';
import { fetchJson } from '@/components/live/fetch-json';
import { MENU_ROW, Popover } from '@/components/ui/popover';
import { withBasePath } from '@/lib/api/base-path';
import type { Identity } from '@/lib/api/identity';
import { IdentityFacts } from './identity-facts';

function SignOut() {
  // Not a form: the CSP would stop a form's redirect to the provider.
  const signOut = useMutation({
    mutationFn: () => fetchJson<{ location: string }>(withBasePath('/auth/sign-out'), { method: 'POST' }),
    onSuccess: ({ location }) => window.location.assign(location),
  });
  return (
    <>
      <button type="button" className={MENU_ROW} disabled={signOut.isPending} onClick={() => signOut.mutate()}>
        <LogOut className="size-3.5 text-muted" aria-hidden />
        Sign out
      </button>
      {signOut.error && (
        <p role="alert" className="px-2 pb-2 text-xs text-muted">
          {signOut.error.message}
        </p>
      )}
    </>
  );
}

/** Who is signed in. In local mode nobody is, and there is no menu. */
export function ViewerMenu({ identity }: { identity?: Identity }) {
  if (!identity) return null;
  return (
    <Popover
      variant="ghost"
      icon={UserRound}
      aria-label={`Signed in as ${identity.user}`}
      label={<span className="max-w-40 truncate max-xl:hidden">{identity.user}</span>}
    >
      <div className="mb-1 max-h-72 space-y-2.5 overflow-y-auto border-b p-2 pb-3">
        <p className="text-xs text-muted">You see what Kubernetes RBAC lets this identity list.</p>
        <IdentityFacts identity={identity} />
      </div>
      <SignOut />
    </Popover>
  );
}

import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MadeLink } from '@/lib/api/share-link';
import { Button, buttonClass } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Moment } from '../ui/time';
import { Field } from './form-parts';

export function MadeLinkPanel({
  link,
  onAnother,
  children,
}: {
  link: MadeLink;
  onAnother: () => void;
  children: ReactNode;
}) {
  return (
    <div className="space-y-3">
      <Field label="Your link">
        <textarea
          readOnly
          autoFocus
          rows={3}
          value={link.url}
          onFocus={(event) => event.target.select()}
          className="field block resize-none font-mono text-xs break-all"
        />
      </Field>
      <div className="flex gap-2">
        <CopyButton text={link.url} label="Copy link" variant="primary" className="flex-1" />
        <a href={link.url} target="_blank" rel="noreferrer" className={buttonClass()}>
          <ExternalLink className="size-3.5" aria-hidden />
          Open
        </a>
      </div>
      <p className="text-xs text-muted">
        Copy it now: Holdup cannot show it again. It expires <Moment at={link.expiresAt} />.
      </p>
      <div className="flex gap-2">
        <Button className="flex-1" onClick={onAnother}>
          Make another
        </Button>
        {children}
      </div>
    </div>
  );
}

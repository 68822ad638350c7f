'use client';

import { Share2 } from 'lucide-react';
import { LinkDialog } from './link-dialog';
import { ShareForm, type ShareSubject } from './share-form';

export function ShareButton(subject: ShareSubject) {
  return (
    <LinkDialog
      button="Share"
      icon={Share2}
      title="Share a read-only link"
      description="Anyone who has the link sees what the preview shows. They need no account."
      embeds={false}
      form={(policy) => <ShareForm subject={subject} policy={policy} />}
    />
  );
}

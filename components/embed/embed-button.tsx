'use client';

import { CodeXml } from 'lucide-react';
import type { Slice } from '@/lib/report/scope/scope';
import { LinkDialog } from '../share/link-dialog';
import { EmbedForm } from './embed-form';

export function EmbedButton({ cluster, slice }: { cluster: string; slice?: Slice }) {
  return (
    <LinkDialog
      button="Embed"
      icon={CodeXml}
      title="Embed in a portal"
      description="A compact live view for another site. It opens with a token, and needs no cookies."
      embeds
      form={(policy) => <EmbedForm cluster={cluster} slice={slice} policy={policy} />}
    />
  );
}

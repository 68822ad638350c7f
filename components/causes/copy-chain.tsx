import type { Chain } from '@/lib/report/chains';
import { chainMarkdown } from '@/lib/render/markdown';
import type { Cause } from '@/lib/report/report';
import { CopyButton } from '../ui/copy-button';

export function CopyChain({ cause, chain }: { cause: Cause; chain: Chain }) {
  return <CopyButton text={() => chainMarkdown(cause, chain)} label="Copy as Markdown" size="small" />;
}

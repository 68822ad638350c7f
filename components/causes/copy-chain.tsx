import type { Chain } from '@/lib/graph/chains';
import { chainMarkdown } from '@/lib/graph/markdown';
import type { Cause } from '@/lib/graph/report';
import { CopyButton } from '../ui/copy-button';

export function CopyChain({ cause, chain }: { cause: Cause; chain: Chain }) {
  return <CopyButton text={() => chainMarkdown(cause, chain)} label="Copy as Markdown" size="small" />;
}

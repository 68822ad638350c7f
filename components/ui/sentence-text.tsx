import type { Sentence } from '@/lib/base/sentence';
import { NodeLink } from './node-link';

/** A sentence whose mentions open their nodes. Quotes stay plain text. */
export function SentenceText({ sentence }: { sentence: Sentence }) {
  return (
    <span className="wrap-anywhere">
      {sentence.map((part, index) => {
        if (typeof part === 'string') return part;
        if (part.quote) return part.text;
        return (
          <NodeLink key={index} id={part.id}>
            {part.text}
          </NodeLink>
        );
      })}
    </span>
  );
}

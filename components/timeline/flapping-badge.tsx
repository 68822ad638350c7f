import { Activity } from 'lucide-react';
import { Badge } from '../ui/badge';

/** Renders nothing without a count. */
export function FlappingBadge({ count, quiet }: { count: number | undefined; quiet?: boolean }) {
  if (!count) return null;
  return (
    <span className="inline-flex" title={`Failed ${count} times within an hour, and recovered in between`}>
      <Badge tone="warning" icon={Activity} word={`Flapping ×${count}`} quiet={quiet} />
    </span>
  );
}

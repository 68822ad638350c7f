import { SearchX } from 'lucide-react';
import { EmptyState } from '../ui/empty-state';

export const NotInGraph = () => (
  <EmptyState icon={SearchX} title="Not in the graph">
    <p>It may have been deleted, be hidden from you, or be a healthy object that only its owner’s inventory lists.</p>
  </EmptyState>
);

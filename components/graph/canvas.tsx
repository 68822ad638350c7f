import { ReactFlowProvider } from '@xyflow/react';
import { SearchX, Unplug } from 'lucide-react';
import { memo } from 'react';
import { EmptyState } from '../ui/empty-state';
import { Loading } from '../ui/loading';
import { Flow, type FlowProps } from './flow';
import type { Packing } from './layout/pack';
import { useLayout } from './layout/use-layout';
import type { Scene } from './scene/scene';

interface CanvasProps extends Omit<FlowProps, 'placed'> {
  scene: Scene;
  intent: string;
  packing: Packing;
}

export const Canvas = memo(function Canvas({ scene, intent, packing, ...rest }: CanvasProps) {
  const { placed, error } = useLayout(scene, intent, packing);
  if (scene.cards.length === 0) {
    return (
      <EmptyState icon={SearchX} title="Nothing to draw">
        <p>No object in this view matches.</p>
      </EmptyState>
    );
  }
  if (error) {
    return (
      <EmptyState icon={Unplug} title="The graph could not be drawn">
        <p>{error.message} The table has the same facts.</p>
      </EmptyState>
    );
  }
  if (!placed) return <Loading what="Drawing the graph" />;
  return (
    <ReactFlowProvider>
      <Flow placed={placed} {...rest} />
    </ReactFlowProvider>
  );
});

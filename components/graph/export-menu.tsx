import { useMutation } from '@tanstack/react-query';
import { Download, FileText, ImageIcon } from 'lucide-react';
import { mermaidExcess, toMermaid } from '@/lib/render/mermaid';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { download } from '../ui/download';
import { Popover } from '../ui/popover';
import type { Scene } from './scene/scene';
import { sceneDiagram } from './scene/scene-diagram';

interface ExportMenuProps {
  scene: Scene;
  fileName: string;
  renderPng: () => Promise<Blob>;
}

function MermaidWarning({ scene }: { scene: Scene }) {
  const excess = mermaidExcess(sceneDiagram(scene));
  return (
    excess && (
      <p data-tone="warning" className="max-w-56 px-2 py-1 text-xs text-tone">
        {excess} Fold or filter some cards first.
      </p>
    )
  );
}

export function ExportMenu({ scene, fileName, renderPng }: ExportMenuProps) {
  const png = useMutation({ mutationFn: renderPng, onSuccess: (blob) => download(`${fileName}.png`, blob) });
  const mermaid = () => `${toMermaid(sceneDiagram(scene))}\n`;
  return (
    <Popover label="Export" icon={Download} size="small" variant="ghost">
      <Button variant="row" icon={ImageIcon} aria-busy={png.isPending} onClick={() => png.isPending || png.mutate()}>
        {png.isPending ? 'Drawing…' : 'Download PNG'}
      </Button>
      {png.isError && (
        <p role="alert" data-tone="danger" className="px-2 py-1 text-xs text-tone">
          The picture could not be drawn. Fold some cards and try again.
        </p>
      )}
      <Button variant="row" icon={FileText} onClick={() => download(`${fileName}.mmd`, mermaid())}>
        Download Mermaid
      </Button>
      <CopyButton text={mermaid} label="Copy Mermaid" variant="row" />
      <MermaidWarning scene={scene} />
    </Popover>
  );
}

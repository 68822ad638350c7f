import { dump } from 'js-yaml';
import { CodeBlock } from '../ui/code-block';

export default function Manifest({ manifest }: { manifest: unknown }) {
  return (
    <>
      <p className="mb-1.5 text-xs text-muted">Values and credentials are masked, and large fields are left out.</p>
      <CodeBlock code={dump(manifest, { lineWidth: -1 })} label="YAML" />
    </>
  );
}

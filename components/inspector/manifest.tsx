import { dump } from 'js-yaml';
import { CodeBlock } from '../ui/code-block';

export default function Manifest({ manifest }: { manifest: unknown }) {
  return (
    <>
      <p className="mb-1.5 text-xs text-muted">
        As Holdup keeps it: values and credentials are masked, bulk is left out.
      </p>
      <CodeBlock code={dump(manifest, { lineWidth: -1 })} label="YAML" />
    </>
  );
}

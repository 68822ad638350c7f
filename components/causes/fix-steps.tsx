import type { FixStep } from '@/lib/report/report';
import { CodeBlock } from '../ui/code-block';
import { SentenceText } from '../ui/sentence-text';

export function FixSteps({ steps }: { steps: readonly FixStep[] }) {
  return (
    <ol className="space-y-2">
      {steps.map(({ text, command, yaml }, index) => (
        <li key={index} className="space-y-1.5">
          <p>
            <SentenceText sentence={text} />
          </p>
          {command && <CodeBlock code={command} label="command" />}
          {yaml && <CodeBlock code={yaml} label="YAML" />}
        </li>
      ))}
    </ol>
  );
}

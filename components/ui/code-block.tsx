import clsx from 'clsx';
import { CopyButton } from './copy-button';

/** `label` names what is copied: "command", "YAML". A command wraps, so that none of it is out of sight; indented text scrolls. */
export function CodeBlock({ code, label = 'code', className }: { code: string; label?: string; className?: string }) {
  const indented = label !== 'command' && /^ /m.test(code);
  return (
    <div className={clsx('relative flex items-start rounded-md border bg-canvas', className)}>
      <pre
        tabIndex={indented ? 0 : undefined}
        className={clsx(
          'min-w-0 flex-1 py-2 pl-2.5 font-mono text-[0.71875rem] leading-4.5',
          indented ? 'overflow-x-auto' : 'wrap-anywhere whitespace-pre-wrap',
        )}
      >
        <code>{code.trimEnd()}</code>
      </pre>
      <CopyButton text={code} label={`Copy ${label}`} iconOnly size="small" className="m-0.75" />
    </div>
  );
}

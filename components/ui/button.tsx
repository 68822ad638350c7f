import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'bg-ink text-surface hover:opacity-85',
  secondary: 'border bg-surface text-ink shadow-card hover:bg-subtle',
  ghost: 'text-muted hover:bg-subtle hover:text-ink aria-pressed:bg-subtle aria-pressed:text-ink',
  /** A row of a popover. */
  row: 'w-full justify-start font-normal hover:bg-subtle *:[svg]:text-muted',
};
const SIZES = { normal: 'h-8 min-w-8 text-sm', small: 'h-7 min-w-7 text-xs' };

interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

const shape = ({ variant = 'secondary', size = 'normal' }: ButtonLook) =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
  );

/** For links that look like buttons. */
export const buttonClass = (look: ButtonLook = {}): string => `${shape(look)} px-2.5`;

type ButtonProps = ComponentProps<'button'> & ButtonLook & { icon?: LucideIcon };

export function Button({ variant, size, icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {Icon && <Icon className="size-3.5 shrink-0" aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = Omit<ButtonProps, 'children'> & { icon: LucideIcon; label: string };

export function IconButton({ variant = 'ghost', size, icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(shape({ variant, size }), className)}
      {...rest}
    >
      <Icon className="size-4" aria-hidden />
    </button>
  );
}

import clsx from 'clsx';
import { CircleX, Info } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { HOUR } from '@/lib/base/duration';
import { formatPeriod } from '@/lib/common/time';
import { durationInWords } from '@/lib/base/format-duration';

export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="block">
      <span className="mb-1 block font-medium">{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string; hint?: string; disabled?: boolean }[];
}

export function Choice<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="font-medium">{label}</legend>
      {options.map((option) => (
        <label key={option.value} className={clsx('flex items-start gap-2 py-0.5', option.disabled && 'text-muted')}>
          <input
            type="radio"
            name={name}
            className="mt-0.75 size-3.5 shrink-0"
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
          />
          <span className="min-w-0 wrap-anywhere">
            {option.label}
            {option.hint && <span className="block text-xs text-muted">{option.hint}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

const AGES = [1, 8, 24, 7 * 24, 30 * 24, 90 * 24, 365 * 24].map((hours) => hours * HOUR);

/** Its value is the API's `expiresIn`. */
export function ExpiryField({ usual, most }: { usual: number; most: number }) {
  return (
    <Field label="Expires after">
      <select name="expiresIn" className="field" defaultValue={formatPeriod(Math.min(usual, most))}>
        {[...AGES.filter((age) => age < most), most].map((age) => (
          <option key={age} value={formatPeriod(age)}>
            {age === HOUR ? '1 hour' : durationInWords(age)}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Notice({ fault, children }: { fault?: boolean; children: ReactNode }) {
  const Icon = fault ? CircleX : Info;
  return (
    <div
      role={fault ? 'alert' : undefined}
      data-tone={fault ? 'danger' : 'neutral'}
      className="flex items-start gap-2 rounded-md border border-tone-line bg-tone-soft px-2.5 py-2 text-xs leading-4.5"
    >
      <Icon className="mt-0.5 size-3.5 shrink-0 text-tone" aria-hidden />
      <p className="min-w-0 wrap-anywhere">{children}</p>
    </div>
  );
}

/** A text field of a form that was submitted. */
export const submitted = (form: HTMLFormElement, name: string): string | undefined =>
  new FormData(form).get(name)?.toString();

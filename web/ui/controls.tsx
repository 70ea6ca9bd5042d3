import { type ComponentProps, type ReactElement, type ReactNode, useId, useState } from 'react';

type ToggleProps = {
  checked: boolean;
  onChange: (checked: boolean) => void;
  title?: string;
  disabled?: boolean;
  children: ReactNode;
};

export function Toggle({ checked, onChange, title, disabled, children }: ToggleProps): ReactElement {
  return (
    <label
      title={title}
      className="inline-flex min-h-7 shrink-0 cursor-pointer items-center gap-1.5 px-1 has-disabled:cursor-default has-disabled:text-muted"
    >
      <input
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}

export function Field({
  label,
  className = '',
  children,
}: {
  label: string;
  className?: string;
  children: (id: string) => ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <div className={`min-w-0 space-y-1 ${className}`}>
      <label htmlFor={id} className="caption block">
        {label}
      </label>
      {children(id)}
    </div>
  );
}

type SelectProps = {
  name?: string;
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
};

/** A value that is not among the options is shown all the same, so that nothing is hidden from the user. */
export function SelectField({ name, label, value, options, onChange }: SelectProps): ReactElement {
  const all = options.some(([id]) => id === value) ? options : [...options, [value, value] as const];
  return (
    <Field label={label}>
      {(id) => (
        <select
          id={id}
          name={name}
          className="field h-7 px-1"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        >
          {all.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

type NumberProps = {
  name?: string;
  label: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
  step?: number;
  placeholder?: string;
};

/** While it has the focus it shows what was typed, such as "0." or nothing at all. */
export function NumberField({ name, label, value, onChange, step, placeholder }: NumberProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          name={name}
          type="number"
          min={0}
          step={step}
          placeholder={placeholder}
          className="field tabular-nums"
          value={typed ?? value ?? ''}
          onBlur={() => setTyped(undefined)}
          onChange={({ target }) => {
            setTyped(target.value);
            onChange(Number.isFinite(target.valueAsNumber) ? target.valueAsNumber : undefined);
          }}
        />
      )}
    </Field>
  );
}

type TextAreaProps = Omit<ComponentProps<'textarea'>, 'onChange'> & { onChange: (text: string) => void };

export function TextArea({ onChange, className = 'field', ...rest }: TextAreaProps): ReactElement {
  return (
    <textarea
      dir="auto"
      className={`field-sizing-content block max-h-[45vh] resize-none ${className}`}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  );
}

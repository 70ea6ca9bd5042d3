import { type ComponentProps, type ReactElement, useState } from 'react';

type Props = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & { value: string; onChange: (name: string) => void };

/** Renames as the user types. Until Enter or blur, Escape puts the old name back and closes nothing. */
export function NameInput({ value, onChange, ...rest }: Props): ReactElement {
  const [oldName, setOldName] = useState<string>();
  return (
    <input
      dir="auto"
      data-typing={oldName !== undefined || undefined}
      value={value}
      onChange={({ target }) => {
        setOldName(oldName ?? value);
        onChange(target.value);
      }}
      onBlur={() => setOldName(undefined)}
      onKeyDown={(event) => {
        if (oldName === undefined || event.nativeEvent.isComposing) return;
        if (event.key === 'Enter' || event.key === 'Escape') setOldName(undefined);
        if (event.key !== 'Escape') return;
        event.preventDefault();
        event.stopPropagation();
        onChange(oldName);
      }}
      {...rest}
    />
  );
}

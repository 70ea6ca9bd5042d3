import { type ComponentProps, type ReactElement, useEffect, useRef, useState } from 'react';
import { pendingCommits } from './typing.ts';

type Props = Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> & {
  value: string;
  onCommit: (text: string) => void;
};

/** Commits its text on Enter or blur, so that a whole word is one change. Shift+Enter breaks the line, and Escape cancels. */
export function CommitInput({ value, onCommit, className = '', ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    setTyped(undefined);
    latest.current = () => {};
    if (typed !== undefined && typed !== value) onCommit(typed);
  }
  // A row that scrolls out of a long list is removed with no blur.
  const latest = useRef(commit);
  latest.current = commit;
  useEffect(() => {
    const commitLatest = (): void => latest.current();
    pendingCommits.add(commitLatest);
    return () => {
      pendingCommits.delete(commitLatest);
      commitLatest();
    };
  }, []);
  return (
    <textarea
      rows={1}
      dir="auto"
      spellCheck={false}
      data-typing={typed !== undefined || undefined}
      className={`block resize-none ${className}`}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Escape' && typed !== undefined) {
          event.stopPropagation();
          setTyped(undefined);
        } else if (event.key === 'Enter' && !event.shiftKey) commit();
        else return;
        event.preventDefault();
      }}
      {...rest}
    />
  );
}

import { Check, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button, type ButtonProps } from './Button.tsx';
import { notifyError } from './notices.ts';

type Props = Omit<ButtonProps, 'onClick'> & { text: string | (() => Promise<string>) };

export function CopyButton({ text, label = 'Copy', ...rest }: Props): ReactElement {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text());
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <Button
      icon={copied ? Check : Copy}
      label={copied ? 'Copied' : label}
      onClick={() => copy().catch(notifyError)}
      {...rest}
    />
  );
}

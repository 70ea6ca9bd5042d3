import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { messageOf } from './notices.ts';
import { Callout } from './Tone.tsx';

/** A failed part is tried again when `resetOn` changes. `onFailure` is for one with no place on the page to show it. */
type Props = { children: ReactNode; resetOn?: unknown; onFailure?: (message: string) => void };

/** Keeps a part that fails, most often because its code could not be fetched, from taking the page with it. */
export class Boundary extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: `This part of the page failed. Check that Formwork’s server is running. ${messageOf(error)}` };
  }

  override componentDidCatch(): void {
    this.props.onFailure?.(this.state.failure ?? '');
  }

  override componentDidUpdate({ resetOn }: Props): void {
    if (resetOn !== this.props.resetOn && this.state.failure !== undefined) this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <div role="alert" className="p-3">
        <Callout tone="error">
          <p>{this.state.failure}</p>
          <Button look="outline" onClick={() => location.reload()}>
            Reload
          </Button>
        </Callout>
      </div>
    );
  }
}

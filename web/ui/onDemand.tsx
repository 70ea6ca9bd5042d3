import { type ComponentType, type ReactElement, useEffect, useState } from 'react';

type OnDemand<Props> = ((props: Props) => ReactElement | null) & { preload: () => void };

/**
 * A component whose code loads when it is first shown. React's own `lazy` holds it back for 300 ms however soon the
 * code is there. A failure goes to the nearest boundary.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): OnDemand<Props> {
  let Loaded: ComponentType<Props> | undefined;
  const fetchCode = async (): Promise<void> => {
    Loaded = (await load()).default;
  };
  function Part(props: Props): ReactElement | null {
    const [outcome, setOutcome] = useState<{ error?: unknown }>();
    useEffect(() => {
      if (!Loaded)
        fetchCode().then(
          () => setOutcome({}),
          (error: unknown) => setOutcome({ error }),
        );
    }, []);
    if (outcome?.error) throw outcome.error;
    return Loaded ? <Loaded {...props} /> : null;
  }
  return Object.assign(Part, { preload: () => void fetchCode().catch(() => {}) });
}

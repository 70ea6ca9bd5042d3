import { type ComponentType, type ReactElement, useEffect, useState } from 'react';

const SETTLED_MS = 3000;

/**
 * A component whose code loads when it is first shown. React's own `lazy` holds it back for 300 ms however soon the
 * code is there. A failure goes to the nearest boundary. An essential one also loads once the page has settled, so that
 * it still opens if the server goes away.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  { isEssential = false } = {},
): (props: Props) => ReactElement | null {
  let Loaded: ComponentType<Props> | undefined;
  const fetchCode = async (): Promise<void> => {
    Loaded = (await load()).default;
  };
  function Part(props: Props): ReactElement | null {
    const [loading, setLoading] = useState<{ error?: unknown }>();
    useEffect(() => {
      if (!Loaded)
        fetchCode().then(
          () => setLoading({}),
          (error: unknown) => setLoading({ error }),
        );
    }, []);
    if (loading?.error) throw loading.error;
    return Loaded ? <Loaded {...props} /> : null;
  }
  if (isEssential) setTimeout(() => fetchCode().catch(() => {}), SETTLED_MS);
  return Part;
}

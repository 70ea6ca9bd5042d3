import { useEffectEvent, useLayoutEffect } from 'react';

/** Listens on the window for as long as the component is mounted, from before it is painted. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  { capture = false } = {},
): void {
  const latest = useEffectEvent(listener);
  useLayoutEffect(() => {
    const onEvent = (event: WindowEventMap[Type]): void => latest(event);
    addEventListener(type, onEvent, capture);
    return () => removeEventListener(type, onEvent, capture);
  }, [type, capture]);
}

import { useEffect, useEffectEvent } from 'react';

/** Listens on the window for as long as the component is mounted. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  { capture = false } = {},
): void {
  const latest = useEffectEvent(listener);
  useEffect(() => {
    const onEvent = (event: WindowEventMap[Type]): void => latest(event);
    addEventListener(type, onEvent, capture);
    return () => removeEventListener(type, onEvent, capture);
  }, [type, capture]);
}

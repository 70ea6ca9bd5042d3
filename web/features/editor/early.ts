// Monaco gets the network as soon as the first screen has arrived, and downloads while that is drawn.
if (location.pathname === '/') import('./MonacoEditor.tsx').catch(() => {});

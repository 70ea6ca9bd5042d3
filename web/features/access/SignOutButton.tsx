import { LogOut } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { KEPT_AFTER_SIGN_OUT, type ServerConfig, SIGN_OUT_PATH, SIGNED_OUT_PAGE } from '../../../core/api/protocol.ts';
import { fetchServer, succeeded } from '../../platform/server.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { messageOf } from '../../ui/notices.ts';

/** Identity-Aware Proxy answers this address itself, and clears its own cookies. */
const IAP_SIGN_OUT = '/?gcp-iap-mode=CLEAR_LOGIN_COOKIE';

/** Shows nothing on a server without sign-in. Behind the proxy no page of ours follows, so it explains beforehand. */
export function SignOutButton({ access }: { access?: ServerConfig['access'] }): ReactElement | undefined {
  const [dialog, setDialog] = useState<{ problem?: string }>();
  if (!access || access === 'none') return undefined;
  const isIap = access === 'iap';
  const signOut = (): Promise<void> =>
    succeeded(fetchServer(SIGN_OUT_PATH, { method: 'POST' })).then(
      () => location.replace(isIap ? IAP_SIGN_OUT : SIGNED_OUT_PAGE),
      (error: unknown) => setDialog({ problem: messageOf(error) }),
    );
  const footer = (
    <Button look="primary" onClick={signOut}>
      Sign out
    </Button>
  );
  return (
    <>
      <Button icon={LogOut} label="Sign out" onClick={isIap ? () => setDialog({}) : signOut} />
      {dialog && (
        <Dialog title="Sign out of Formwork" onClose={() => setDialog(undefined)} footer={footer}>
          {dialog.problem && (
            <p role="alert" className="text-bad">
              You were not signed out. {dialog.problem}
            </p>
          )}
          {isIap && (
            <p>
              You stay signed in to your Google account, which may let you straight back in. On a shared computer, sign
              out of Google too.
            </p>
          )}
          <p>{KEPT_AFTER_SIGN_OUT}</p>
        </Dialog>
      )}
    </>
  );
}

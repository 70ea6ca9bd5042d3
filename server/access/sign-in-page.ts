import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { KEPT_AFTER_SIGN_OUT } from '../../core/api/protocol.ts';

export const SIGN_IN_PATH = '/sign-in';

/** The form is served at the requested URL, so a reload keeps the #fragment, which the server never sees. */
const SCRIPT = `
const form = document.querySelector('form');
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const response = await fetch('${SIGN_IN_PATH}', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ token: form.token.value }),
  }).catch(() => undefined);
  if (response?.ok) return location.pathname === '${SIGN_IN_PATH}' ? location.replace('/') : location.reload();
  const answer = await response?.json().catch(() => undefined);
  document.getElementById('problem').textContent = answer?.formwork?.message ?? 'The server did not answer. Try again.';
  form.token.setAttribute('aria-invalid', 'true');
  form.token.select();
});`;

const STYLE = `
:root {
  color-scheme: light dark;
  --accent: light-dark(#3159d8, #8aa8ff);
  --muted: light-dark(#5b6372, #9ca4b3);
  --bad: light-dark(#be2530, #ff8b8f);
}
* { box-sizing: border-box; margin: 0; font: inherit; }
body {
  display: grid; place-items: center; min-height: 100dvh; padding: 16px;
  font: 14px/20px Inter, ui-sans-serif, system-ui, sans-serif;
  color: light-dark(#1a1e26, #e4e7ed); background: light-dark(#f6f7f9, #101216);
}
main {
  width: min(100%, 384px); padding: 32px; border-radius: 12px;
  border: 1px solid light-dark(#e2e5ea, #2a2e38); background: light-dark(#fff, #17191f);
}
h1 { margin: 16px 0 4px; font-size: 20px; line-height: 28px; font-weight: 600; }
p { color: var(--muted); }
b { font-weight: 600; }
label { display: block; margin: 24px 0 4px; font-weight: 500; }
input, button { width: 100%; height: 40px; padding: 0 12px; border-radius: 6px; }
input { border: 1px solid light-dark(#cbd0d9, #3d4350); color: inherit; background: none; }
input[aria-invalid] { border-color: var(--bad); }
button { margin-top: 12px; border: 0; font-weight: 600; cursor: pointer; color: light-dark(#fff, #0d1428); background: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
#problem { min-height: 40px; margin: 12px 0 -16px; color: var(--bad); }`;

const SIGNED_OUT = `<p role="status"><b>You are signed out.</b> ${KEPT_AFTER_SIGN_OUT}</p>`;

const page = (hasSignedOut: boolean): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>Sign in to Formwork</title>
<style>${STYLE}</style>
<main>
  <svg width="32" height="32" viewBox="0 0 32 32" aria-hidden="true">
    <rect width="32" height="32" rx="7" fill="#3159d8"/><rect x="13" y="13" width="6" height="6" rx="1.5" fill="#fff"/>
    <path d="M12 8H8v16h4M20 8h4v16h-4" fill="none" stroke="#fff" stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round"/>
  </svg>
  <h1>Sign in to Formwork</h1>
  ${hasSignedOut ? SIGNED_OUT : '<p>Enter the token that your team gave you.</p>'}
  <form method="post">
    <label for="token">Access token</label>
    <input id="token" type="password" autocomplete="current-password" aria-describedby="problem" required autofocus>
    <button>Sign in</button>
    <p id="problem" role="alert"></p>
  </form>
</main>
<script>${SCRIPT}</script>
</html>`;

const SCRIPT_SOURCE = `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`;

/** Self-contained, as every other file needs an identity. */
export function sendSignInPage(reply: FastifyReply, hasSignedOut = false): FastifyReply {
  const policy = String(reply.getHeader('content-security-policy')).replace(/script-src [^;]*/, SCRIPT_SOURCE);
  return reply
    .headers({ 'content-security-policy': policy, 'cache-control': 'no-store' })
    .type('text/html; charset=utf-8')
    .send(page(hasSignedOut));
}

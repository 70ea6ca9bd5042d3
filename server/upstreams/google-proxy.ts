import type { ProxySettings } from '../settings.ts';

/** Link-local, so a proxy cannot reach them. AWS and Azure use the same address, for federated credentials. */
const METADATA_HOSTS = ['169.254.169.254', 'metadata.google.internal', 'metadata.google.internal.'];

/** Google's library matches a NO_PROXY entry only as an exact host, a `.suffix` or an origin. */
function spellings(entry: string): string[] {
  const host = entry.replace(/^\*?\./, '').toLowerCase();
  if (!/:\d+$/.test(host)) return [host, `.${host}`];
  return [`http://${host}`.replace(/:80$/, ''), `https://${host}`.replace(/:443$/, '')];
}

/**
 * Google's library reads the proxy variables itself, by other rules than the calls to the model, and some of its
 * clients take no options. So the variables are rewritten to mean to it what they mean to Formwork.
 */
export function shareProxyWithGoogle({ httpProxy, httpsProxy, noProxy }: ProxySettings): void {
  const proxy = httpsProxy || httpProxy;
  if (!proxy) return;
  if (noProxy === '*') {
    for (const name of ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy']) delete process.env[name];
    return;
  }
  const entries = noProxy.split(/[,\s]/).filter(Boolean);
  process.env.HTTPS_PROXY = proxy;
  process.env.NO_PROXY = [...new Set([...entries, ...entries.flatMap(spellings), ...METADATA_HOSTS])].join(',');
}

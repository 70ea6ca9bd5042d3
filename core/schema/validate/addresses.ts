const OCTET = /^(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;
const HEXTET = /^[\da-f]{1,4}$/i;
const LABEL = /^(?!-)[a-z\d-]{1,63}(?<!-)$/i;
const ATOM = /^[\w!#$%&'*+/=?^`{|}~-]+$/;
const QUOTED = /^"(?:[ !#-[\]-~]|\\[ -~])*"$/;
const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const AUTHORITY = /^(?:[\w.~!$&'()*+,;=%:-]*@)?(?:\[([^\]]*)\]|[\w.~!$&'()*+,;=%-]*)(?::\d*)?$/;
const FUTURE_ADDRESS = /^v[\da-f]+\.[\w.~!$&'()*+,;=:-]+$/i;
const PATH_ONWARD = /^[\w.~!$&'()*+,;=%:@/?-]*(?:#[\w.~!$&'()*+,;=%:@/?-]*)?$/;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const TEMPLATE_VARIABLE = /^[\w%][\w%.]*(?::[1-9]\d{0,3}|\*)?$/;

/** The international formats allow other characters wherever a letter may stand. Their finer rules are not checked. */
export const toAscii = (text: string): string => text.replace(/[\u00a0-\u{10ffff}]/gu, 'x');

export function isIpv4(text: string): boolean {
  const octets = text.split('.', 5);
  return octets.length === 4 && octets.every((octet) => OCTET.test(octet));
}

export function isIpv6(text: string): boolean {
  if (text.length > 45) return false;
  const tailStart = text.lastIndexOf(':') + 1;
  const halves = (isIpv4(text.slice(tailStart)) ? `${text.slice(0, tailStart)}0:0` : text).split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  const complete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return complete && groups.every((group) => HEXTET.test(group));
}

export function isHostname(text: string): boolean {
  const name = text.endsWith('.') ? text.slice(0, -1) : text;
  return name.length <= 253 && name.split('.').every((label) => LABEL.test(label));
}

export function isEmail(text: string): boolean {
  const at = text.lastIndexOf('@');
  if (at < 1 || at > 64) return false;
  const local = text.slice(0, at);
  const domain = text.slice(at + 1);
  if (!QUOTED.test(local) && !local.split('.').every((atom) => ATOM.test(atom))) return false;
  if (!domain.startsWith('[') || !domain.endsWith(']')) return isHostname(domain) && !domain.endsWith('.');
  return domain.startsWith('[IPv6:') ? isIpv6(domain.slice(6, -1)) : isIpv4(domain.slice(1, -1));
}

export function isUriReference(text: string): boolean {
  const rest = text.replace(SCHEME, '');
  if (BAD_ESCAPE.test(rest) || (rest === text && /^[^/?#:]*:/.test(text))) return false;
  const [lead = '', authority = ''] = /^\/\/([^/?#]*)/.exec(rest) ?? [];
  const parts = AUTHORITY.exec(authority);
  const literal = parts?.[1];
  if (!parts || (literal !== undefined && !isIpv6(literal) && !FUTURE_ADDRESS.test(literal))) return false;
  return PATH_ONWARD.test(rest.slice(lead.length));
}

export const isUri = (text: string): boolean => SCHEME.test(text) && isUriReference(text);

export function isUriTemplate(text: string): boolean {
  const literals = text.replace(/\{[+#./;?&]?([^{}]*)\}/g, (expression, variables: string) =>
    variables.split(',').every((variable) => TEMPLATE_VARIABLE.test(variable)) ? '' : expression,
  );
  return !/[\p{Cc} "<>\\^`{|}]/u.test(literals) && !BAD_ESCAPE.test(text);
}

/** How the API's errors begin, with the status of each, for a message that was copied without its body. */
const ANTHROPIC: [RegExp, number, string][] = [
  [
    /\b(?:(?:messages|tools|system)\.\d+[\w.]*: \S|(?:output_config|output_format|tool_choice|thinking)\.[\w.]+: \S|[a-z_][\w.]{0,80}: (?:Field required|Extra inputs are not permitted|Input should be|Input tag ')|max_tokens: \d+ > \d+|tools: Tool names must)/,
    400,
    'invalid_request_error',
  ],
  [
    /Schema is too complex|The compiled grammar is too large|Grammar compilation timed out|Schemas? contains? too many|Too many strict tools|For '\w+' type, |Invalid schema: |Schema type '|(?:Unsupported|Invalid) regex (?:feature )?in pattern|prompt is too long: \d|Invalid request data|'[\w.@-]{1,80}' does not support |This model does not support |Thinking may not be enabled when|Unexpected value\(s\) `|`(?:temperature|top_p|top_k|max_tokens)` (?:is deprecated|and `|may only|must be)|"thinking\.type\.\w+" is not supported|tool_choice: type "|output_format: (?:This|Cannot)|Citations cannot be enabled|Your credit balance is too low/,
    400,
    'invalid_request_error',
  ],
  [
    /Array types must be specified with|For '\w+', '|[Pp]roperty '\w+' is not supported|Cannot apply a range quantifier|The maximum number of strict tools|Your API request included an `assistant` message/,
    400,
    'invalid_request_error',
  ],
  [/invalid x-api-key/, 401, 'authentication_error'],
  [/This request would exceed (?:the|your)|Number of request tokens has exceeded/, 429, 'rate_limit_error'],
  [/Grammar compilation is temporarily unavailable/, 503, 'overloaded_error'],
  [/(?<=^|[:-] )Overloaded\.?$/m, 529, 'overloaded_error'],
];

const GOOGLE: [RegExp, number, string][] = [
  [/Organization Policy constraint \S+ violated/, 400, 'FAILED_PRECONDITION'],
  [/Publisher Model `\S+` is not servable|Project `\S+` is not allowed to use Publisher/, 400, 'FAILED_PRECONDITION'],
  [/Publisher [Mm]odel `\S+` (?:was )?not found/, 404, 'NOT_FOUND'],
  [/Request (?:had invalid|is missing required) authentication credential/, 401, 'UNAUTHENTICATED'],
  [/\binvalid_(?:grant|rapt): /, 400, 'INVALID_ARGUMENT'],
  [
    /Access to this model requires data sharing|Permission \W{1,2}aiplatform\.[\w.]+\W{1,2} denied|(?:Vertex AI|Agent Platform) API has not been used in project|Request is prohibited by organization's policy|Caller does not have required permission to use project|Your application is authenticating by using local/,
    403,
    'PERMISSION_DENIED',
  ],
  [/Quota exceeded for aiplatform|Resource exhausted\. Please try again/, 429, 'RESOURCE_EXHAUSTED'],
];

/** The body that a line's message came in, if the API is known to write it. */
export function bodyOfMessage(line: string): { status: number; body: string } | undefined {
  const [first] = [...ANTHROPIC, ...GOOGLE]
    .map((known) => ({ known, start: line.search(known[0]) }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  if (!first) return undefined;
  const [, status, name] = first.known;
  const message = line.slice(first.start).trim();
  const body = GOOGLE.includes(first.known)
    ? { error: { code: status, message, status: name } }
    : { type: 'error', error: { type: name, message } };
  return { status, body: JSON.stringify(body) };
}

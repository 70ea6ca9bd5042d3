import { CLAUDE_API_VERSION, CLAUDE_ORIGIN } from '../api/describe.ts';
import { vertexOrigin, vertexUrl } from '../api/endpoint.ts';
import { type Emitted, type ExportFile, type ExportJob, signIn } from './job.ts';
import { lines, paragraphs } from './layout.ts';

/** The variables are the official SDKs' own. Only a checked model id, location and betas enter a script; the rest is data. */
function endpointOf(job: ExportJob): { variable: string; base: string; path: string; secret: string } {
  if (job.api === 'claude')
    return { variable: 'ANTHROPIC_BASE_URL', base: CLAUDE_ORIGIN, path: '/v1/messages', secret: 'ANTHROPIC_API_KEY' };
  return {
    variable: 'ANTHROPIC_VERTEX_BASE_URL',
    base: `${vertexOrigin(job.location)}/v1`,
    path: vertexUrl({ ...job, model: job.urlModel, project: '$project', origin: '' }).slice('/v1'.length),
    secret: 'ANTHROPIC_VERTEX_PROJECT_ID',
  };
}

const TOKEN_COMMAND = 'gcloud auth application-default print-access-token';

const requestFile = ({ request }: ExportJob): ExportFile => ({ name: 'request.json', text: `${request}\n` });

const notesOf = ({ subjects }: ExportJob): string[] =>
  subjects.some(({ isAdapted }) => isAdapted)
    ? ['This prints the answer in its adapted form. The Python and TypeScript code restores and validates it.']
    : [];

const JQ_ASSEMBLE = `  reduce inputs as $event ({content: []};
    if $event.type == "error" then error($event.error.message)
    elif $event.type == "content_block_start" then .content[$event.index] = $event.content_block
    elif $event.type == "content_block_delta" then
      .content[$event.index].text += ($event.delta.text // $event.delta.partial_json)
    elif $event.type == "message_delta" then .stop_reason = $event.delta.stop_reason
    else . end)`;

/** jq rounds long numbers, so an answer is printed as the model wrote it, and a tool's numbers pass through as strings. */
const JQ_KEEP_NUMBERS = String.raw`# jq would round long numbers, so they pass through it as marked strings.
mark_numbers() {
  LC_ALL=C grep -oE '"([^"\\]|\\.)*"|[^"]+' | sed -E '/^"/!s/-?[0-9][-+.0-9eE]*/"exact-number:&"/g'
}
unmark_numbers() { sed -E 's/"exact-number:([-+.0-9eE]+)"/\1/g'; }`;

function jqReader({ stream, output, body, finished }: ExportJob): string {
  const hasTools = body.tools !== undefined;
  const marksNumbers = hasTools && !stream;
  const input = stream ? 'if (.text // "") == "" then .input | tojson else .text | checked end' : '.input | tojson';
  const texts = '[.content[] | select(.type == "text") | .text]';
  const start = marksNumbers ? `mark_numbers <"$reply" | jq --raw-output '` : `jq --raw-output '`;
  const checked = (output || (hasTools && stream)) && 'def checked: (fromjson | empty), .;';
  return paragraphs([
    marksNumbers && JQ_KEEP_NUMBERS,
    lines(
      '# A reply that was cut off or refused also has status 200, so stop_reason comes first.',
      stream ? `sed -n 's/^data: *//p' "$reply" | jq --raw-output --null-input '` : start,
      checked && `  ${checked}`,
      stream && JQ_ASSEMBLE,
      `  ${stream ? '| ' : ''}if ${finished.map((reason) => `.stop_reason == "${reason}"`).join(' or ')} then`,
      `    ${texts} | ${output ? 'last | checked' : 'join("")'}`,
      hasTools &&
        lines(
          '  elif .stop_reason == "tool_use" then',
          '    .content[] | select(.type == "tool_use")',
          `    | (${input}) as $input`,
          String.raw`    | "{\"tool\": \(.name | tojson), \"input\": \($input)}"`,
        ),
      '  else error("No complete answer: stop_reason is \\(.stop_reason)") end',
      stream ? `'` : marksNumbers ? `' | unmark_numbers` : `' "$reply"`,
    ),
  ]);
}

/** `inline` puts the body in a quoted here-document, whose end mark no line of JSON can equal. */
export function curl(job: ExportJob, inline: boolean): Emitted {
  const { variable, base, path, secret } = endpointOf(job);
  const isVertex = job.api === 'vertex';
  const headers = isVertex
    ? ['Authorization: Bearer $token']
    : ['x-api-key: $api_key', `anthropic-version: ${CLAUDE_API_VERSION}`];
  const script = paragraphs([
    '#!/usr/bin/env bash\n# Needs curl 7.76 or later. Without jq, the reply is printed as it came.\nset -euo pipefail',
    lines(
      `${isVertex ? 'project' : 'api_key'}="\${${secret}:?is not set}"`,
      isVertex && `token="$(${TOKEN_COMMAND})"`,
      `base_url="\${${variable}:-${base}}"`,
      'reply="$(mktemp)"',
      `trap 'rm -f "$reply"' EXIT`,
    ),
    lines(
      'curl --silent --show-error --fail-with-body \\',
      `  "$base_url${path}" \\`,
      ...[...headers, 'Content-Type: application/json'].map((header) => `  --header "${header}" \\`),
      job.betas && `  --header 'anthropic-beta: ${job.betas}' \\`,
      '  --output "$reply" \\',
      `  --data-binary ${inline ? "@- <<'JSON'" : '@request.json'} || { cat "$reply" >&2; exit 1; }`,
      inline && `${job.request}\nJSON`,
    ),
    `command -v jq >/dev/null || { cat "$reply"; exit; }`,
    jqReader(job),
  ]);
  return {
    files: [{ name: 'send.sh', text: `${script}\n` }, ...(inline ? [] : [requestFile(job)])],
    setup: [...signIn(job.api), 'bash send.sh'],
    notes: notesOf(job),
  };
}

const POWERSHELL_ASSEMBLE = `$message = @{ content = @() }
foreach ($line in $reply -split '\\r?\\n' -match '^data:') {
    $data = Read-Json $line.Substring(5)
    switch ($data.type) {
        'error' { throw $data.error.message }
        'content_block_start' { $message.content += $data.content_block }
        'content_block_delta' {
            $message.content[$data.index].text += $data.delta.text + $data.delta.partial_json
        }
        'message_delta' { $message.stop_reason = $data.delta.stop_reason }
    }
}`;

/** Both print a tool's input as it came, since `ConvertFrom-Json` rounds long decimals. */
const POWERSHELL_CALLS = `    $document = [Text.Json.JsonDocument]::Parse($reply, [Text.Json.JsonDocumentOptions] @{ MaxDepth = 1024 })
    foreach ($block in $document.RootElement.GetProperty('content').EnumerateArray()) {
        if ($block.GetProperty('type').GetString() -ne 'tool_use') { continue }
        '{{"tool": {0}, "input": {1}}}' -f $block.GetProperty('name').GetRawText(), $block.GetProperty('input').GetRawText()
    }`;

const POWERSHELL_STREAMED_CALLS = `    foreach ($call in $message.content.Where({ $_.type -eq 'tool_use' })) {
        $arguments = $call.text ? $call.text : (ConvertTo-Json $call.input -Depth 100)
        $null = Read-Json $arguments
        '{{"tool": {0}, "input": {1}}}' -f (ConvertTo-Json $call.name), $arguments
    }`;

export function powershell(job: ExportJob): Emitted {
  const { variable, base, path, secret } = endpointOf(job);
  const isVertex = job.api === 'vertex';
  const headers = isVertex
    ? ['Authorization = "Bearer $token"']
    : ["'x-api-key' = $apiKey", `'anthropic-version' = '${CLAUDE_API_VERSION}'`];
  if (job.betas) headers.push(`'anthropic-beta' = '${job.betas}'`);
  const script = paragraphs([
    "#Requires -Version 7.5\n$ErrorActionPreference = 'Stop'\n$PSNativeCommandUseErrorActionPreference = $true",
    'function Read-Json([string] $Text) {\n    ConvertFrom-Json $Text -AsHashtable -DateKind String -NoEnumerate\n}',
    lines(
      `${isVertex ? '$project' : '$apiKey'} = $env:${secret} ?? $(throw '${secret} is not set')`,
      isVertex && `$token = ${TOKEN_COMMAND}`,
      `$baseUrl = $env:${variable} ?? '${base}'`,
      '$request = @{',
      "    Method      = 'Post'",
      `    Uri         = "$baseUrl${path}"`,
      `    Headers     = @{ ${headers.join('; ')} }`,
      "    ContentType = 'application/json'",
      "    InFile      = Join-Path $PSScriptRoot 'request.json'",
      '}',
      '$reply = [Text.Encoding]::UTF8.GetString((Invoke-WebRequest @request).RawContentStream.ToArray())',
    ),
    job.stream ? POWERSHELL_ASSEMBLE : '$message = Read-Json $reply',
    lines(
      '# A reply that was cut off or refused also has status 200, so stop_reason comes first.',
      `if ($message.stop_reason -in ${job.finished.map((reason) => `'${reason}'`).join(', ')}) {`,
      "    $texts = @($message.content.Where({ $_.type -eq 'text' }).text)",
      job.output ? '    $null = Read-Json $texts[-1]\n    $texts[-1]' : '    -join $texts',
      job.body.tools !== undefined &&
        lines(
          "} elseif ($message.stop_reason -eq 'tool_use') {",
          job.stream ? POWERSHELL_STREAMED_CALLS : POWERSHELL_CALLS,
        ),
      '} else {\n    throw "No complete answer: stop_reason is $($message.stop_reason)"\n}',
    ),
  ]);
  return {
    files: [{ name: 'send.ps1', text: `${script}\n` }, requestFile(job)],
    setup: [...signIn(job.api).map((line) => line.replace(/^export (\w+)=(.*)/, "$$env:$1 = '$2'")), 'pwsh send.ps1'],
    notes: notesOf(job),
  };
}

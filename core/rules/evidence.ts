export type Evidence = { basis: 'documented' | 'observed' | 'inferred'; url?: string; date?: string };

const DOCS = 'https://platform.claude.com/docs/en/';
const STRUCTURED = `${DOCS}build-with-claude/structured-outputs`;

const documented = (url: string): Evidence => ({ basis: 'documented', url });

export const DOCUMENTED = {
  overview: documented(STRUCTURED),
  rules: documented(`${STRUCTURED}/schema-rules`),
  troubleshooting: documented(`${STRUCTURED}/troubleshooting`),
  earlierModels: documented(`${STRUCTURED}/earlier-models`),
  laterModels: documented(`${STRUCTURED}/later-models`),
  errors: documented(`${DOCS}api/errors`),
  messages: documented(`${DOCS}api/messages`),
  tools: documented(`${DOCS}agents-and-tools/tool-use/define-tools`),
  toolCalls: documented(`${DOCS}agents-and-tools/tool-use/handle-tool-calls`),
  vision: documented(`${DOCS}build-with-claude/vision`),
  caching: documented(`${DOCS}build-with-claude/prompt-caching`),
  thinking: documented(`${DOCS}build-with-claude/thinking`),
  systemMessages: documented(`${DOCS}build-with-claude/mid-conversation-system-messages`),
  toolSearch: documented(`${DOCS}agents-and-tools/tool-use/tool-search-tool`),
  vertex: documented(`${DOCS}build-with-claude/claude-models-on-google-cloud/google-managed`),
  google: documented(
    'https://docs.cloud.google.com/gemini-enterprise-agent-platform/models/partner-models/claude/structured-outputs',
  ),
  json: documented('https://www.rfc-editor.org/rfc/rfc8259'),
} as const;

/** The day on which reports that bear no date of their own were gathered. */
const GATHERED = '2027-01-02';

export const observed = (date: string = GATHERED, url?: string): Evidence => ({
  basis: 'observed',
  date,
  ...(url && { url }),
});

export const INFERRED: Evidence = { basis: 'inferred', date: GATHERED };

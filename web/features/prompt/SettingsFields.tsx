import { ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactElement, useState } from 'react';
import { BETA_HEADER, betasIn } from '../../../core/api/betas.ts';
import { API_VERSIONS } from '../../../core/api/endpoint.ts';
import { EFFORTS, findModel, type Model, type ThinkingType } from '../../../core/api/models.ts';
import type { Settings } from '../../../core/draft/draft.ts';
import { editDraft, editSettings, useDraft } from '../../state/draft.ts';
import { Field, NumberField, SelectField, TextArea, Toggle } from '../../ui/controls.tsx';
import { CacheToggle } from '../cases/CacheSetting.tsx';

const THINKING_NAMES: Record<ThinkingType, string> = {
  adaptive: 'Adaptive',
  enabled: 'With a budget',
  between_tools: 'Between tools',
  disabled: 'Off',
};
const FIRST_BUDGET = 2048;
const DEFAULT = ['', 'Default'] as const;
const same = (value: string): [string, string] => [value, value];

type Props = { settings: Settings; model: Model | undefined };

function ToolChoice({ settings: { tool_choice: choice } }: Pick<Props, 'settings'>): ReactElement | null {
  const tools = useDraft(({ draft }) => draft.tools);
  if (tools.length === 0) return null;
  const named = [...new Set(tools.map(({ name }) => name))].map(
    (name) => [`tool:${name}`, `Must call ${name}`] as const,
  );
  const choose = (value: string): void => {
    const picked = value.startsWith('tool:')
      ? ({ type: 'tool', name: value.slice(5) } as const)
      : { type: value as 'any' | 'none' };
    editSettings({ tool_choice: value === 'auto' ? undefined : picked });
  };
  const options = [
    ['auto', 'Model decides'] as const,
    ['any', 'Must call a tool'] as const,
    ...named,
    ['none', 'No tools'] as const,
  ];
  return (
    <SelectField
      label="Tool choice"
      name="/tool_choice"
      value={choice?.type === 'tool' ? `tool:${choice.name}` : (choice?.type ?? 'auto')}
      options={options}
      onChange={choose}
    />
  );
}

function Thinking({ settings: { thinking }, model }: Props): ReactElement {
  const types = model?.thinking ?? (Object.keys(THINKING_NAMES) as ThinkingType[]);
  const choose = (type: string): void =>
    editSettings({
      thinking: type ? { type, budget_tokens: type === 'enabled' ? FIRST_BUDGET : undefined } : undefined,
    });
  const byDefault = model ? (['', `Default (${model.thinksByDefault ? 'on' : 'off'})`] as const) : DEFAULT;
  return (
    <>
      <SelectField
        label="Thinking"
        name="/thinking"
        value={thinking?.type ?? ''}
        options={[byDefault, ...types.map((type) => [type, THINKING_NAMES[type]] as const)]}
        onChange={choose}
      />
      {thinking?.type === 'enabled' && (
        <NumberField
          label="Thinking budget"
          name="/thinking/budget_tokens"
          value={thinking.budget_tokens}
          onChange={(budget_tokens) => editSettings({ thinking: { ...thinking, budget_tokens } })}
        />
      )}
      {thinking?.type === 'adaptive' && (
        <SelectField
          label="Show thinking"
          value={thinking.display ?? ''}
          options={[DEFAULT, ['summarized', 'Summarized'], ['omitted', 'Omitted']]}
          onChange={(display) => editSettings({ thinking: { ...thinking, display: display || undefined } })}
        />
      )}
    </>
  );
}

type ListProps = Omit<ComponentProps<typeof TextArea>, 'value' | 'onChange'> & {
  label: string;
  items: string[] | undefined;
  parse: (text: string) => string[];
  onChange: (items: string[] | undefined) => void;
};

/** One item a line. While it has the focus it shows what was typed, empty lines included. */
function ListField({ label, items, parse, onChange, ...rest }: ListProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const change = (text: string): void => {
    const parsed = parse(text);
    setTyped(text);
    onChange(parsed.length > 0 ? parsed : undefined);
  };
  const value = typed ?? items?.join('\n') ?? '';
  return (
    <Field label={label} className="col-span-2">
      {(id) => (
        <TextArea
          id={id}
          className="field code"
          value={value}
          onChange={change}
          onBlur={() => setTyped(undefined)}
          {...rest}
        />
      )}
    </Field>
  );
}

function Further({ settings, model }: Props): ReactElement {
  const extra = useDraft(({ draft }) => draft.extra);
  const betas = useDraft(({ draft }) => draft.betas);
  const takesSampling = model?.sampling !== false && settings.anthropic_version !== API_VERSIONS[1];
  // A value that is set stays visible where it is refused, so that it can be cleared.
  const sampling = (['temperature', 'top_p', 'top_k'] as const).filter(
    (name) => takesSampling || settings[name] !== undefined,
  );
  return (
    <div className="grid grid-cols-2 gap-2.5 pt-2">
      {sampling.map((name) => (
        <NumberField
          key={name}
          label={name}
          name={`/${name}`}
          step={name === 'top_k' ? 1 : 0.05}
          placeholder="Default"
          value={settings[name]}
          onChange={(value) => editSettings({ [name]: value })}
        />
      ))}
      <div className={sampling.length % 2 === 0 ? 'col-span-2' : ''}>
        <SelectField
          label="API version"
          name="/anthropic_version"
          value={settings.anthropic_version}
          options={API_VERSIONS.map(same)}
          onChange={(anthropic_version) => editSettings({ anthropic_version })}
        />
      </div>
      <ListField
        label="Stop sequences"
        name="/stop_sequences"
        placeholder="One per line; \n is a line break"
        items={settings.stop_sequences?.map((sequence) => sequence.replaceAll('\n', '\\n'))}
        parse={(text) => text.split('\n').flatMap((line) => line.replaceAll('\\n', '\n') || [])}
        onChange={(stop_sequences) => editSettings({ stop_sequences })}
      />
      <ListField
        label="Betas"
        name={`/${BETA_HEADER}`}
        placeholder={`One per line, for ${BETA_HEADER}`}
        dir="ltr"
        spellCheck={false}
        items={betas}
        parse={betasIn}
        onChange={(names) => editDraft({ betas: names })}
      />
      <Field label="Extra request parameters" className="col-span-2">
        {(id) => (
          <TextArea
            id={id}
            className="field code"
            dir="ltr"
            spellCheck={false}
            placeholder={'JSON, such as {"metadata": {"user_id": "demo"}}'}
            name="extra"
            value={extra}
            onChange={(text) => editDraft({ extra: text })}
          />
        )}
      </Field>
    </div>
  );
}

export function SettingsFields(): ReactElement {
  const settings = useDraft(({ draft }) => draft.settings);
  const model = useDraft(({ draft }) => findModel(draft.model));
  const hasExtra = useDraft(({ draft }) => draft.extra.trim() !== '');
  const betas = useDraft(({ draft }) => draft.betas);
  const effort = settings.output_config?.effort ?? '';
  const efforts = model?.efforts ?? EFFORTS;
  const setCount = [
    settings.temperature,
    settings.top_p,
    settings.top_k,
    settings.stop_sequences,
    betas,
    hasExtra || undefined,
  ].filter((value) => value !== undefined).length;
  return (
    <div className="space-y-2 border-t p-3">
      <div className="grid grid-cols-2 items-end gap-2.5">
        <NumberField
          label="max_tokens"
          name="/max_tokens"
          value={settings.max_tokens}
          onChange={(count) => count !== undefined && editSettings({ max_tokens: count })}
        />
        {(efforts.length > 0 || effort) && (
          <SelectField
            label="Effort"
            name="/output_config/effort"
            value={effort}
            options={[DEFAULT, ...efforts.map(same)]}
            onChange={(level) => editSettings({ output_config: level ? { effort: level } : undefined })}
          />
        )}
        <Thinking settings={settings} model={model} />
        <ToolChoice settings={settings} />
        <Toggle checked={settings.stream} onChange={(stream) => editSettings({ stream })}>
          Stream
        </Toggle>
        <CacheToggle />
      </div>
      <details className="group">
        <summary className="caption flex h-6 items-center gap-1 rounded">
          <ChevronRight className="group-open:rotate-90" />
          More settings{setCount > 0 && ` (${setCount} set)`}
        </summary>
        <Further settings={settings} model={model} />
      </details>
    </div>
  );
}

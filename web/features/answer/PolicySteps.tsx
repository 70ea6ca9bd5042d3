import { type ReactElement, useState } from 'react';
import { describeCommand, type Policy, policyFile, SET_COMMAND } from '../../../core/setup/policy.ts';
import { Snippet } from '../../ui/CodeView.tsx';
import { TextArea } from '../../ui/controls.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';

export default function PolicySteps({ policy }: { policy: Policy }): ReactElement {
  const [described, setDescribed] = useState('');
  const file = policyFile(policy, described);
  const problem =
    'error' in file
      ? file.error
      : described.trim() === ''
        ? 'Nothing is pasted yet, so this file would drop every value that the policy allows today.'
        : file.warning;
  return (
    <ol className="list-decimal space-y-3 pl-5 *:space-y-1.5 marker:text-muted">
      <li>
        <p>Setting a policy replaces it, so first read the current one, and paste it here.</p>
        <Snippet text={describeCommand(policy)} />
        <TextArea
          aria-label="Output of describe"
          className="field code min-h-12!"
          spellCheck={false}
          placeholder="Paste its output"
          value={described}
          onChange={setDescribed}
        />
      </li>
      <li>
        <p>
          <Prose>Save this as `policy.yaml`.</Prose>
        </p>
        {problem && <Callout tone={'error' in file ? 'error' : 'warning'} text={problem} />}
        {'yaml' in file && <Snippet label="Policy file" text={file.yaml} />}
      </li>
      <li>
        <p>
          <Prose>Apply it. This needs `orgpolicy.googleapis.com` enabled.</Prose>
        </p>
        <Snippet text={SET_COMMAND} />
      </li>
    </ol>
  );
}

import { useMutation } from '@tanstack/react-query';
import { CircleDashed } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { checkSetup, DOCTOR_NOTICE, STEPS, type Step } from '../../../core/setup/doctor.ts';
import { useConfig } from '../../platform/config.ts';
import { currentDraft } from '../../state/draft.ts';
import { call } from '../../state/send.ts';
import { closeDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Snippet } from '../../ui/CodeView.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { Advice } from '../answer/Advice.tsx';

const CONNECTING: [text: string, command?: string][] = [
  [
    'Sign in on the machine that runs Formwork. The credentials never reach the browser.',
    'gcloud auth application-default login',
  ],
  ['Enable the API in your project.', 'gcloud services enable aiplatform.googleapis.com --project=PROJECT_ID'],
  ['Enable the Claude model that you want in the Google Cloud console, under Model Garden.'],
  ['Restart Formwork with the project. Your draft is kept.', 'npm start -- --project PROJECT_ID'],
  [
    'Open this dialog again to check the setup. If your project belongs to an organisation, its policy blocks structured outputs at first, and the check gives you the commands that allow them.',
  ],
];

const TONES = { passed: 'good', failed: 'error', inconclusive: 'warning' } as const;

function Connecting(): ReactElement {
  return (
    <Dialog title="Connect Vertex AI" onClose={closeDialog}>
      <p className="text-muted">No project is set, so a simulator answers with made-up values. For real answers:</p>
      <ol className="list-decimal space-y-3 pl-5 marker:text-muted">
        {CONNECTING.map(([text, command]) => (
          <li key={text} className="space-y-1.5">
            <p>{text}</p>
            {command && <Snippet text={command} />}
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

function Checking({ project }: { project: string }): ReactElement {
  const { model, location } = currentDraft();
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);
  const { mutate, data, isPending } = useMutation({
    mutationFn: () => {
      stopper.current = new AbortController();
      const { signal } = stopper.current;
      return checkSetup({ project, model, location }, (request) =>
        call('run', request, { model, location, target: 'vertex' }, { signal }),
      );
    },
  });
  const steps: Step[] = data ?? STEPS.map((name) => ({ name, state: 'not reached' }));
  const footer = (
    <Button look="primary" disabled={isPending} onClick={() => mutate()}>
      {isPending ? 'Checking…' : data ? 'Check again' : 'Run the check'}
    </Button>
  );
  return (
    <Dialog title="Check the Vertex setup" onClose={closeDialog} footer={footer}>
      <p>
        <Prose>{`For \`${model}\` in \`${location}\`, in the project \`${project}\`. ${DOCTOR_NOTICE}`}</Prose>
      </p>
      <ol aria-live="polite" className="divide-y rounded-lg border">
        {steps.map(({ name, state, diagnosis }) => (
          <li key={name} className="flex gap-2.5 px-3 py-2">
            {state === 'not reached' ? (
              <CircleDashed className="mt-[3px] text-muted" />
            ) : (
              <ToneIcon tone={TONES[state]} className="mt-[3px]" />
            )}
            <div className="min-w-0 flex-1 space-y-2 [overflow-wrap:anywhere]">
              <p className="flex justify-between">
                <span className="font-medium">{name}</span>{' '}
                <span className="text-muted text-xs leading-5">{data && state}</span>
              </p>
              {diagnosis && (
                <>
                  <p>
                    <Prose>{`${diagnosis.title}.`}</Prose>
                  </p>
                  <Advice diagnosis={diagnosis} />
                </>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

export default function SetupDialog(): ReactElement {
  const project = useConfig()?.project;
  return project ? <Checking project={project} /> : <Connecting />;
}

import { checkRequest } from '../../../core/rules/check-request.ts';
import { type Document, googleError, invalidRequest } from './errors.ts';
import type { Scene } from './scene.ts';

/** The API's answer to a request that it would not take. Like the API, it names only the first problem. */
export function refusal(scene: Scene): Document | undefined {
  const { fields, model, location } = scene;
  const finding = checkRequest(fields, { model, location }).find(({ severity }) => severity === 'error');
  if (!finding) return undefined;
  const message = finding.apiMessage ?? finding.message;
  return finding.rule === 'model-location'
    ? googleError(scene, 'FAILED_PRECONDITION', message)
    : invalidRequest(scene, message);
}

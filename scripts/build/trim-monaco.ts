import type { Plugin } from 'vite';

/** Monaco's API imports these whether or not they are used. Each is constructed only by a call or option that the page never uses. */
const UNUSED: Record<string, string> = {
  'browser/widget/diffEditor/diffEditorWidget.js': 'DiffEditorWidget',
  'browser/widget/multiDiffEditor/multiDiffEditorWidget.js': 'MultiDiffEditorWidget',
  'common/diff/externalLinesDiffComputer.js': 'getExternalLinesDiffComputer',
  'browser/gpu/viewGpuContext.js': 'ViewGpuContext',
  'browser/viewParts/viewLinesGpu/viewLinesGpu.js': 'ViewLinesGpu',
  'browser/viewParts/rulersGpu/rulersGpu.js': 'RulersGpu',
  'browser/viewParts/gpuMark/gpuMark.js': 'GpuMarkOverlay',
};

/** Leaves the diff editors and the experimental GPU renderer out of the build. */
export const trimMonaco: Plugin = {
  name: 'trim-monaco',
  apply: 'build',
  load: {
    filter: { id: /monaco-editor/ },
    handler(id) {
      const name = UNUSED[id.split('/esm/vs/editor/')[1] ?? ''];
      return name && `export function ${name}() { throw new Error('${name} is left out of this build.'); }`;
    },
  },
};

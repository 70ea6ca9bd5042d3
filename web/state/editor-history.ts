/** The editor's undo history, for views that edit the same text without loading it. The editor fills it in. */
export const editorHistory: { canUndo?: () => boolean; undo?: () => void; redo?: () => void } = {};

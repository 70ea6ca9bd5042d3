/** The element of the editor's middle pane in which a result shows its input. */
export const INPUT_SLOT = 'input-slot';

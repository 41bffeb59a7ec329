/** The build writes this module from `prototypes/built-in`. `tree` is what `preparse` made of the text. */
export const files: readonly { readonly path: string; readonly text: string; readonly tree?: string }[];

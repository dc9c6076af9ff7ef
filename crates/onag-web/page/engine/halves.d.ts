/** The addresses of the halves that `tools/split.ts` cuts the engine into. */
declare module "virtual:engine" {
  export const first: string;
  export const second: string;
}

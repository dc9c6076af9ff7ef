// What the build hands to the manual's search.

/** The file that lists every section, from the root of the site. */
export const SECTIONS = "manual/sections.json";

/** A heading of the manual, with the text up to the next one. */
export interface Section {
  /** From the root of the site, with the heading's anchor. */
  address: string;
  /** The title of its page. */
  page: string;
  heading: string;
  depth: number;
  text: string;
  /** The spellings of the function that it describes, if it is an entry of the reference. */
  names: string[];
}
